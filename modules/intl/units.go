package intl

import "strings"

// units has a line for each unit: its name and plural, then what follows the number in the short form
// for one and for more, in the narrow form, and after a slash.
const units = `
acre|acres| ac| ac|ac|ac
bit|bits| bit| bit|bit|bit
byte|bytes| byte| byte|B|byte
celsius|degrees Celsius|°C|°C|°C|°C
centimeter|centimeters| cm| cm|cm|cm
day|days| day| days|d|d
degree|degrees| deg| deg|°|deg
fahrenheit|degrees Fahrenheit|°F|°F|°|°F
fluid-ounce|fluid ounces| fl oz| fl oz|fl oz|fl oz
foot|feet| ft| ft|′|ft
gallon|gallons| gal| gal|gal|gal
gigabit|gigabits| Gb| Gb|Gb|Gb
gigabyte|gigabytes| GB| GB|GB|GB
gram|grams| g| g|g|g
hectare|hectares| ha| ha|ha|ha
hour|hours| hr| hr|h|h
inch|inches| in| in|″|in
kilobit|kilobits| kb| kb|kb|kb
kilobyte|kilobytes| kB| kB|kB|kB
kilogram|kilograms| kg| kg|kg|kg
kilometer|kilometers| km| km|km|km
liter|liters| L| L|L|L
megabit|megabits| Mb| Mb|Mb|Mb
megabyte|megabytes| MB| MB|MB|MB
meter|meters| m| m|m|m
microsecond|microseconds| μs| μs|μs|μs
mile|miles| mi| mi|mi|mi
milliliter|milliliters| mL| mL|mL|mL
millimeter|millimeters| mm| mm|mm|mm
millisecond|milliseconds| ms| ms|ms|ms
minute|minutes| min| min|m|min
month|months| mth| mths|m|m
nanosecond|nanoseconds| ns| ns|ns|ns
ounce|ounces| oz| oz|oz|oz
percent|percent|%|%|%|%
petabyte|petabytes| PB| PB|PB|PB
pound|pounds| lb| lb|#|lb
second|seconds| sec| sec|s|s
stone|stones| st| st|st|st
terabit|terabits| Tb| Tb|Tb|Tb
terabyte|terabytes| TB| TB|TB|TB
week|weeks| wk| wks|w|w
yard|yards| yd| yd|yd|yd
year|years| yr| yrs|y|y
`

// currencies has the names of the most traded ones, for one and for more.
const currencies = `
AUD|Australian dollar|Australian dollars
BRL|Brazilian real|Brazilian reals
CAD|Canadian dollar|Canadian dollars
CHF|Swiss franc|Swiss francs
CNY|Chinese yuan|Chinese yuan
EUR|euro|euros
GBP|British pound|British pounds
INR|Indian rupee|Indian rupees
JPY|Japanese yen|Japanese yen
USD|US dollar|US dollars
`

// row returns the fields of the line of a table that begins with a key, or nil.
func row(table, key string) []string {
	at := strings.Index(table, "\n"+key+"|")
	if at < 0 || strings.Contains(key, "|") {
		return nil
	}
	line, _, _ := strings.Cut(table[at+1:], "\n")
	return strings.Split(line, "|")
}

func unitNames(unit string) []string { return row(units, unit) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func currencyName(code string, one bool) string {
	if names := row(currencies, code); names != nil {
		return either(one, names[1], names[2])
	}
	return code
}

func unitSuffix(unit, display string, one bool) string {
	simple, per, compound := strings.Cut(unit, "-per-")
	names := unitNames(simple)
	switch {
	case compound && display == "long":
		return unitSuffix(simple, display, one) + " per" + unitSuffix(per, display, true)
	case unit == "mile-per-hour" || unit == "mile-per-gallon":
		return either(display == "short", " ", "") + "mp" + per[:1]
	case compound:
		return unitSuffix(simple, display, one) + "/" + unitNames(per)[5]
	case display == "long" && strings.HasPrefix(names[1], "degrees "):
		return " " + either(one, "degree"+names[1][len("degrees"):], names[1])
	case display == "long":
		return " " + either(one, strings.ReplaceAll(names[0], "-", " "), names[1])
	case display == "narrow":
		return names[4]
	}
	return either(one, names[2], names[3])
}
