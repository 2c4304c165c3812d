package datetext

import (
	"testing"
	"time"
)

func TestOnlyADayAloneInISOFormIsUTC(t *testing.T) {
	east := time.FixedZone("", 2*3600)
	for text, want := range map[string]string{
		"2024-03-05": "2024-03-05T00:00:00Z", "2024-03-05T00:00": "2024-03-04T22:00:00Z", "2024-3-5": "2024-03-04T22:00:00Z",
		"March 5, 24 1:00 PM": "2024-03-05T11:00:00Z", "5 Mar 2024 13:00 GMT-0130 (x)": "2024-03-05T14:30:00Z",
	} {
		if got, ok := Parse(text, east); !ok || got.UTC().Format(time.RFC3339) != want {
			t.Errorf("%s: got %v, %v", text, got.UTC(), ok)
		}
	}
}

// FuzzParse checks that whatever is read comes back the same from the two forms that Date writes.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2024-03-05T24:00:00.000+01:00", "Tue, 5 Mar 99 1:2:3.45 pm EST (a (b))", "-000001-01", "1::2.3 +", "0:070+2700000:"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, ok := Parse(text, time.UTC)
		if first = first.UTC(); !ok || first.Year() < 100 || first.Year() > 9999 {
			return
		}
		for _, layout := range []string{"2006-01-02T15:04:05.000Z", "Mon, 02 Jan 2006 15:04:05.000 GMT"} {
			if again, ok := Parse(first.Format(layout), time.UTC); !ok || !again.Equal(first) {
				t.Fatalf("%v came back as %v", first, again)
			}
		}
	})
}
