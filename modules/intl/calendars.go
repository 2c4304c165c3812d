package intl

import (
	"strings"

	"golang.org/x/text/language"
)

// A calendar is how one locale writes dates. Lists are divided by bars, and patterns use the letters
// of Unicode's date patterns, with text in quotes.
type calendar struct {
	months, shortMonths, days, shortDays string // Sunday is first
	periods                              string
	// numeric, short and long have the patterns for year, month and day; month and day; and year and month.
	numeric, short, long string
	// weekday has where the day's name goes around a numeric date and around a written one, which is *.
	weekday string
	// styles has the patterns of the medium and short date styles.
	styles string
	// joins has what stands between a date and a time: for a long date, a medium one, a short one and any other.
	joins string
	// hours has the patterns for an hour alone and with minutes on the locale's own clock.
	hours string
}

// calendarOf returns nil for a locale that we have no words for.
func calendarOf(tag language.Tag) *calendar {
	c := &calendar{
		months:      "January|February|March|April|May|June|July|August|September|October|November|December",
		shortMonths: "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec",
		days:        "Sunday|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday", shortDays: "Sun|Mon|Tue|Wed|Thu|Fri|Sat",
		periods: "AM|PM", numeric: "dd/MM/y|dd/MM|MM/y", short: "d MMM y|d MMM|MMM y", weekday: "E *|E *",
		styles: "d MMM y|dd/MM/y", joins: " 'at' |, |, |, ", hours: "HH|HH:mm",
	}
	region, _ := tag.Region()
	switch name := languageOf(tag) + "-" + region.String(); languageOf(tag) {
	case "en":
		if !c.inEnglish(region.String()) {
			return nil
		}
	case "de":
		c.months = "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"
		c.shortMonths = "Jan.|Feb.|März|Apr.|Mai|Juni|Juli|Aug.|Sept.|Okt.|Nov.|Dez."
		c.days, c.shortDays = "Sonntag|Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag", "So.|Mo.|Di.|Mi.|Do.|Fr.|Sa."
		c.numeric, c.short, c.weekday, c.styles = "d.M.y|d.M.|M/y", "d. MMM y|d. MMM|MMM y", "E, *|E, *", "dd.MM.y|dd.MM.yy"
		c.joins, c.hours = " 'um' |, |, |, ", "HH 'Uhr'|HH:mm"
	case "fr":
		c.months = "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
		c.shortMonths = "janv.|févr.|mars|avr.|mai|juin|juil.|août|sept.|oct.|nov.|déc."
		c.days, c.shortDays = "dimanche|lundi|mardi|mercredi|jeudi|vendredi|samedi", "dim.|lun.|mar.|mer.|jeu.|ven.|sam."
		if c.joins, c.hours = " à |, | | ", "HH 'h'|HH:mm"; name != "fr-FR" {
			return nil
		}
	case "es":
		c.months = "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
		c.shortMonths = "ene|feb|mar|abr|may|jun|jul|ago|sept|oct|nov|dic"
		c.days, c.shortDays = "domingo|lunes|martes|miércoles|jueves|viernes|sábado", "dom|lun|mar|mié|jue|vie|sáb"
		c.numeric, c.long, c.weekday, c.styles = "d/M/y|d/M|M/y", "d 'de' MMM 'de' y|d 'de' MMM|MMM 'de' y", "E, *|E, *", "d MMM y|d/M/yy"
		if c.periods, c.joins, c.hours = "a.\u00a0m.|p.\u00a0m.", ", |, |, |, ", "H|H:mm"; name != "es-ES" {
			return nil
		}
	case "it":
		c.months = "gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre"
		c.shortMonths = "gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic"
		c.days, c.shortDays = "domenica|lunedì|martedì|mercoledì|giovedì|venerdì|sabato", "dom|lun|mar|mer|gio|ven|sab"
		c.styles, c.joins = "d MMM y|dd/MM/yy", " 'alle ore' |, |, |, "
	case "pt":
		c.months = "janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro"
		c.shortMonths = "jan.|fev.|mar.|abr.|mai.|jun.|jul.|ago.|set.|out.|nov.|dez."
		c.days, c.shortDays = "domingo|segunda-feira|terça-feira|quarta-feira|quinta-feira|sexta-feira|sábado", "dom.|seg.|ter.|qua.|qui.|sex.|sáb."
		c.short, c.weekday, c.styles = "d 'de' MMM 'de' y|d 'de' MMM|MMM 'de' y", "E, *|E, *", "d 'de' MMM 'de' y|dd/MM/y"
		if c.joins = " 'às' |, |, |, "; name != "pt-BR" {
			return nil
		}
	case "nl":
		c.months = "januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|december"
		c.shortMonths = "jan|feb|mrt|apr|mei|jun|jul|aug|sep|okt|nov|dec"
		c.days, c.shortDays = "zondag|maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag", "zo|ma|di|wo|do|vr|za"
		c.periods, c.numeric, c.styles, c.joins = "a.m.|p.m.", "d-M-y|d-M|M-y", "d MMM y|dd-MM-y", " 'om' |, |, |, "
	case "sv":
		c.months = "januari|februari|mars|april|maj|juni|juli|augusti|september|oktober|november|december"
		c.shortMonths = "jan.|feb.|mars|apr.|maj|juni|juli|aug.|sep.|okt.|nov.|dec."
		c.days, c.shortDays = "söndag|måndag|tisdag|onsdag|torsdag|fredag|lördag", "sön|mån|tis|ons|tors|fre|lör"
		c.periods, c.numeric, c.weekday, c.styles, c.joins = "fm|em", "y-MM-dd|d/M|y-MM", "E, *|E *", "d MMM y|y-MM-dd", " 'kl.' | | | "
	case "ja":
		c.months, c.shortDays, c.days = "1|2|3|4|5|6|7|8|9|10|11|12", "日|月|火|水|木|金|土", "日曜日|月曜日|火曜日|水曜日|木曜日|金曜日|土曜日"
		c.shortMonths, c.periods, c.numeric, c.short = c.months, "午前|午後", "y/M/d|M/d|y/M", "y年MMM月d日|MMM月d日|y年MMM月"
		c.weekday, c.styles, c.joins, c.hours = "*(E)|*(E)", "y/MM/dd|y/MM/dd", " | | | ", "H時|H:mm"
	default:
		return nil
	}
	if c.long == "" {
		c.long = c.short
	}
	return c
}

func (c *calendar) inEnglish(region string) bool {
	const twelveHours = "h\u202fa|h:mm\u202fa"
	c.weekday = "E, *|E, *"
	switch region {
	case "US":
		c.numeric, c.short, c.styles, c.hours = "M/d/y|M/d|M/y", "MMM d, y|MMM d|MMM y", "MMM d, y|M/d/yy", twelveHours
	case "CA":
		c.numeric, c.short, c.styles, c.hours = "y-MM-dd|MM-dd|y-MM", "MMM d, y|MMM d|MMM y", "MMM d, y|y-MM-dd", twelveHours
		c.periods = "a.m.|p.m."
	case "GB":
		c.periods, c.shortMonths = "am|pm", strings.Replace(c.shortMonths, "Sep", "Sept", 1)
	case "AU":
		c.periods, c.shortMonths = "am|pm", "Jan|Feb|Mar|Apr|May|June|July|Aug|Sept|Oct|Nov|Dec"
		c.numeric, c.styles, c.hours = "dd/MM/y|d/M|MM/y", "d MMM y|d/M/yy", twelveHours
	case "IN":
		c.periods, c.shortMonths = "am|pm", strings.Replace(c.shortMonths, "Sep", "Sept", 1)
		c.numeric, c.styles, c.hours = "d/M/y|dd/MM|MM/y", "d MMM y|dd/MM/yy", twelveHours
	default:
		return false
	}
	return true
}

func hasCalendar(tag language.Tag) bool { return calendarOf(tag) != nil }

func nth(list string, index int) string {
	for item := range strings.SplitSeq(list, "|") {
		if index--; index < 0 {
			return item
		}
	}
	return ""
}
