package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// A browser is one page of headless Chromium, driven over its debugging pipe.
type browser struct {
	t       *testing.T
	send    *os.File
	receive *bufio.Reader
	session string
	lastID  int
}

type devToolsResult struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

// openPage skips the test where there is no browser.
func openPage(t *testing.T, path string) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	profile, err := os.MkdirTemp("", "gonode-browser") // not t.TempDir, as Chromium's children write to it after it ends
	theirIn, ourOut, inErr := os.Pipe()
	ourIn, theirOut, outErr := os.Pipe()
	if err != nil || inErr != nil || outErr != nil {
		t.Fatal(err, inErr, outErr)
	}
	command := exec.CommandContext(t.Context(), program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--disable-gpu",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox") // it will not start as root otherwise
	}
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() { _, _, _, _ = ourOut.Close(), command.Wait(), ourIn.Close(), os.RemoveAll(profile) })

	b := &browser{t: t, send: ourOut, receive: bufio.NewReader(ourIn)}
	target := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId": %q, "flatten": true}`, target).SessionID
	b.call("Emulation.setDeviceMetricsOverride", `{"width": 1360, "height": 860, "deviceScaleFactor": 1, "mobile": false}`)
	b.call("Runtime.enable", `{}`)
	b.call("Page.navigate", `{"url": %q}`, "file://"+path)
	b.evaluate(`new Promise((resolve) => document.readyState === 'complete' ? resolve('') : addEventListener('load', () => resolve('')))`)
	return b
}

// call also fails the test at any error that the page throws meanwhile.
func (b *browser) call(method, params string, args ...any) devToolsResult {
	b.t.Helper()
	b.lastID++
	session := ""
	if b.session != "" {
		session = fmt.Sprintf(`"sessionId": %q, `, b.session)
	}
	_, err := fmt.Fprintf(b.send, `{%s"id": %d, "method": %q, "params": %s}`+"\x00", session, b.lastID, method, fmt.Sprintf(params, args...))
	for err == nil {
		var text []byte
		var message struct {
			ID     int
			Method string
			Result devToolsResult
			Error  json.RawMessage
		}
		if text, err = b.receive.ReadBytes(0); err != nil {
			break
		}
		err = json.Unmarshal(text[:len(text)-1], &message)
		if message.Method == "Runtime.exceptionThrown" || message.Error != nil || message.Result.ExceptionDetails != nil {
			b.t.Fatalf("%s: %s", method, text)
		} else if message.ID == b.lastID && err == nil {
			return message.Result
		}
	}
	b.t.Fatal(method, err)
	return devToolsResult{}
}

func (b *browser) evaluate(expression string) string {
	b.t.Helper()
	return b.call("Runtime.evaluate", `{"expression": %q, "awaitPromise": true}`, expression).Result.Value
}

func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.call("Input.dispatchKeyEvent", `{"type": "keyDown", "key": %q}`, key)
	}
}

// expect compares the text of the elements that match, joined by "|".
func (b *browser) expect(selector, want string) {
	b.t.Helper()
	if got := b.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent.trim()).join('|')`, selector)); got != want {
		b.t.Errorf("%s:\n got %s\nwant %s", selector, got, want)
	}
}
