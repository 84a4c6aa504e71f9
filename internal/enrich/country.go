package enrich

import (
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"
)

// Country gives the ISO 3166 alpha-2 code for a country's code (alpha-2 or
// alpha-3) or its name in English or Korean, in any letter case; else "".
func (p *Places) Country(name string) string {
	const maxBytes = 100
	// Folded, "N/A" would be Namibia.
	if name == "" || len(name) > maxBytes || strings.Contains(name, "/") {
		return ""
	}
	countries := p.countries()
	if code, ok := countries[name]; ok {
		return code
	}
	return countries[foldName(name)]
}

// countryNames maps each code, and each folded name, to the code.
func countryNames() map[string]string {
	// These three have no time zone of their own.
	codes := []string{"BV", "HM", "XK"}
	for _, code := range rows(zoneTable) {
		codes = append(codes, code)
	}
	names := map[string]string{}
	english, korean, aliases := display.English.Regions(), display.Korean.Regions(), countryAliases()
	for _, code := range codes {
		if names[code] != "" {
			continue
		}
		names[code] = code
		region := language.MustParseRegion(code)
		for _, name := range append(aliases[code], code, region.ISO3(), english.Name(region), korean.Name(region)) {
			names[foldName(name)] = code
		}
	}
	delete(names, "")
	return names
}

// foldName drops what spellings differ in: case, accents, spaces, punctuation,
// "the", "and" for "&", and "Saint" for "St.".
func foldName(name string) string {
	var folded strings.Builder
	for word := range strings.FieldsSeq(norm.NFD.String(strings.ToLower(name))) {
		switch {
		case word == "the", word == "(the)", word == "and" && folded.Len() > 0: // AND alone is Andorra
			continue
		case word == "saint":
			word = "st"
		}
		for _, r := range word {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				folded.WriteRune(r)
			}
		}
	}
	return folded.String()
}

// countryAliases are the everyday and formal names that CLDR's names lack.
func countryAliases() map[string][]string {
	return map[string][]string{
		"AE": {"UAE"},
		"AU": {"호주", "오스트레일리아"},
		"BN": {"Brunei Darussalam"},
		"BO": {"Bolivia, Plurinational State of"},
		"CD": {"Democratic Republic of the Congo", "Congo, Democratic Republic of the", "DR Congo", "DRC"},
		"CG": {"Republic of the Congo", "Congo"},
		"CI": {"Ivory Coast"},
		"CN": {"People's Republic of China", "PRC"},
		"CV": {"Cabo Verde", "Cape Verde"},
		"CZ": {"Czech Republic"},
		"FM": {"Micronesia, Federated States of"},
		"GB": {"UK", "Great Britain", "Britain", "England", "Scotland", "Wales", "Northern Ireland",
			"United Kingdom of Great Britain and Northern Ireland"},
		"HK": {"Hong Kong", "홍콩"},
		"IR": {"Iran, Islamic Republic of"},
		"KP": {"Korea, Democratic People's Republic of", "Democratic People's Republic of Korea", "DPRK"},
		"KR": {"Korea", "Republic of Korea", "Korea, Republic of", "Korea, South", "Korea, Rep.", "한국", "남한"},
		"LA": {"Lao People's Democratic Republic"},
		"MD": {"Moldova, Republic of", "Republic of Moldova"},
		"MK": {"North Macedonia", "북마케도니아"},
		"MM": {"Myanmar", "Burma"},
		"MO": {"Macao", "Macau", "마카오"},
		"NL": {"Holland"},
		"PS": {"Palestine", "Palestine, State of", "팔레스타인"},
		"RU": {"Russian Federation"},
		"SY": {"Syrian Arab Republic"},
		"SZ": {"Eswatini", "에스와티니"},
		"TL": {"East Timor"},
		"TR": {"Türkiye", "Turkey", "튀르키예"},
		"TW": {"Taiwan, Province of China", "타이완"},
		"TZ": {"Tanzania, United Republic of"},
		"US": {"United States of America", "America"},
		"VA": {"Holy See", "Vatican"},
		"VE": {"Venezuela, Bolivarian Republic of"},
		"ZA": {"남아공"},
	}
}
