package crypto

import (
	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// spkacClass is crypto.Certificate, whose methods are all static too.
func (m *module) spkacClass() *bind.Class {
	class := m.NewClass(bind.ClassSpec{Name: "Certificate", Style: bind.FunctionStyle, Init: func(*js.Object, js.Call) {}})
	method := func(name string, unreadable js.Value, answer func(*keys.SPKAC) js.Value) {
		class.Static.Value(name, class.Method(name, 2, func(c js.Call) js.Value {
			if s := keys.ParseSPKAC(string(m.view(c.Argument(0), "spkac", c.Argument(1)))); s != nil {
				return answer(s)
			}
			return unreadable
		}))
	}
	method("verifySpkac", js.False, func(s *keys.SPKAC) js.Value { return js.Bool(s.Verified) })
	method("exportChallenge", js.Str(""), func(s *keys.SPKAC) js.Value { return m.NewBuffer([]byte(s.Challenge)) })
	method("exportPublicKey", js.Str(""), func(s *keys.SPKAC) js.Value {
		return m.NewBuffer(must[[]byte](m)(keys.Encoding{Structure: "spki", PEM: true}.Encode(s.Key)))
	})
	return class
}
