package intl

import (
	"fmt"
	"os"
	"strings"
	"time"
	_ "time/tzdata" // for a system that has none
)

// zoneNames has the long name of each common abbreviation. One with several meanings has its hours east of UTC.
const zoneNames = `
UTC|Coordinated Universal Time
GMT|Greenwich Mean Time
BST|British Summer Time
IST+1|Irish Standard Time
WET|Western European Standard Time
WEST|Western European Summer Time
CET|Central European Standard Time
CEST|Central European Summer Time
EET|Eastern European Standard Time
EEST|Eastern European Summer Time
MSK|Moscow Standard Time
IST+2|Israel Standard Time
IDT|Israel Daylight Time
WAT|West Africa Standard Time
CAT|Central Africa Time
EAT|East Africa Time
SAST|South Africa Standard Time
PKT|Pakistan Standard Time
IST+5|India Standard Time
WIB|Western Indonesia Time
CST+8|China Standard Time
HKT|Hong Kong Standard Time
PST+8|Philippine Standard Time
JST|Japan Standard Time
KST|Korean Standard Time
AWST|Australian Western Standard Time
ACST|Australian Central Standard Time
ACDT|Australian Central Daylight Time
AEST|Australian Eastern Standard Time
AEDT|Australian Eastern Daylight Time
NZST|New Zealand Standard Time
NZDT|New Zealand Daylight Time
NST|Newfoundland Standard Time
NDT|Newfoundland Daylight Time
AST|Atlantic Standard Time|US
ADT|Atlantic Daylight Time|US
EST|Eastern Standard Time|US
EDT|Eastern Daylight Time|US
CST-6|Central Standard Time|US
CDT-5|Central Daylight Time|US
MST|Mountain Standard Time|US
MDT|Mountain Daylight Time|US
PST-8|Pacific Standard Time|US
PDT|Pacific Daylight Time|US
AKST|Alaska Standard Time|US
AKDT|Alaska Daylight Time|US
HST|Hawaii-Aleutian Standard Time|US
`

// zoneName names the zone of a time, in one of the styles of the timeZoneName option.
func zoneName(t time.Time, style, region string) string {
	abbreviation, offset := t.Zone()
	names := row(zoneNames, abbreviation)
	if names == nil {
		names = row(zoneNames, fmt.Sprintf("%s%+d", abbreviation, offset/3600))
	}
	sign, minutes := either(offset < 0, "-", "+"), max(offset, -offset)/60
	familiar := names != nil && (offset == 0 && abbreviation != "WET" || names[len(names)-1] == "US" && (region == "US" || region == "CA") ||
		region != "US" && region != "CA" && strings.Contains(names[1], "European") || region == "GB" && abbreviation == "BST")
	switch {
	case style == "long" && names != nil:
		return names[1]
	case style == "short" && familiar:
		return abbreviation
	case style == "longGeneric" && names != nil && names[len(names)-1] == "US":
		return strings.Fields(names[1])[0] + " Time"
	case style == "shortGeneric" && familiar && len(abbreviation) == 3 && offset < 0:
		return abbreviation[:1] + "T"
	case strings.HasPrefix(style, "long"):
		return fmt.Sprintf("GMT%s%02d:%02d", sign, minutes/60, minutes%60)
	case minutes%60 != 0:
		return fmt.Sprintf("GMT%s%d:%02d", sign, minutes/60, minutes%60)
	}
	return fmt.Sprintf("GMT%s%d", sign, minutes/60)
}

func isUTC(name string) bool {
	switch strings.TrimPrefix(strings.ToUpper(name), "ETC/") {
	case "UTC", "GMT", "UCT", "UNIVERSAL", "ZULU":
		return true
	}
	return false
}

// zoneNamed takes a zone's name in any case, or an offset. It returns nil if there is no such zone.
func zoneNamed(name string) *time.Location {
	if isUTC(name) {
		return time.UTC
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, name); err == nil {
			_, offset := t.Zone()
			return time.FixedZone(t.Format("-07:00"), offset)
		}
	}
	titled := []byte(strings.ToLower(name))
	for i, c := range titled {
		if 'a' <= c && c <= 'z' && (i == 0 || strings.IndexByte("/_-", titled[i-1]) >= 0) {
			titled[i] = c - 'a' + 'A'
		}
	}
	for _, spelling := range []string{name, string(titled), strings.ToUpper(name)} {
		if zone, err := time.LoadLocation(spelling); err == nil && name != "" && spelling != "Local" {
			return zone
		}
	}
	return nil
}

// localZoneName names time.Local, which does not know its own name if it came from /etc/localtime.
func localZoneName() string {
	name := time.Local.String()
	if name == "Local" {
		name, _ = os.Readlink("/etc/localtime")
	}
	if _, known, ok := strings.Cut(name, "zoneinfo/"); ok {
		name = known
	}
	return either(name == "" || isUTC(name), "UTC", name)
}
