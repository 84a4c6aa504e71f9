package community

// The languages that videos come in.
const (
	english = iota
	korean
	tongues
)

type country struct {
	code, language, zone string
	share                float64
	places               []place // most people first
}

type place struct{ region, city string }

func (c *country) tongue() int {
	if c.language == "ko" {
		return korean
	}
	return english
}

// countries begin with the community's home.
var countries = []country{
	{"KR", "ko", "Asia/Seoul", 42, []place{
		{"Seoul", "Seoul"}, {"Gyeonggi-do", "Suwon"}, {"Busan", "Busan"}, {"Gyeonggi-do", "Seongnam"}, {"Incheon", "Incheon"},
		{"Daegu", "Daegu"}, {"Daejeon", "Daejeon"}, {"Gwangju", "Gwangju"}, {"Gangwon-do", "Gangneung"}, {"Jeju-do", "Jeju City"},
	}},
	{"US", "en", "America/New_York", 10, []place{{"New York", "New York"}, {"Georgia", "Atlanta"}, {"Massachusetts", "Boston"}, {"Florida", "Miami"}}},
	{"US", "en", "America/Chicago", 4, []place{{"Illinois", "Chicago"}, {"Texas", "Austin"}, {"Texas", "Dallas"}}},
	{"US", "en", "America/Los_Angeles", 7, []place{{"California", "Los Angeles"}, {"Washington", "Seattle"}, {"California", "San Jose"}}},
	{"JP", "ja", "Asia/Tokyo", 6, []place{{"Tokyo", "Tokyo"}, {"Osaka", "Osaka"}, {"Fukuoka", "Fukuoka"}}},
	{"GB", "en", "Europe/London", 4.5, []place{{"England", "London"}, {"England", "Manchester"}, {"Scotland", "Edinburgh"}}},
	{"DE", "de", "Europe/Berlin", 3.2, []place{{"Berlin", "Berlin"}, {"Bavaria", "Munich"}, {"Hamburg", "Hamburg"}}},
	{"IN", "en", "Asia/Kolkata", 3.2, []place{{"Karnataka", "Bengaluru"}, {"Maharashtra", "Mumbai"}, {"Delhi", "New Delhi"}}},
	{"CA", "en", "America/Toronto", 2.8, []place{{"Ontario", "Toronto"}, {"Quebec", "Montreal"}}},
	{"BR", "pt", "America/Sao_Paulo", 2.5, []place{{"São Paulo", "São Paulo"}, {"Rio de Janeiro", "Rio de Janeiro"}}},
	{"AU", "en", "Australia/Sydney", 2.3, []place{{"New South Wales", "Sydney"}, {"Victoria", "Melbourne"}}},
	{"ID", "id", "Asia/Jakarta", 2.2, []place{{"Jakarta", "Jakarta"}, {"West Java", "Bandung"}}},
	{"FR", "fr", "Europe/Paris", 2, []place{{"Île-de-France", "Paris"}, {"Auvergne-Rhône-Alpes", "Lyon"}}},
	{"VN", "vi", "Asia/Ho_Chi_Minh", 1.8, []place{{"Ho Chi Minh", "Ho Chi Minh City"}, {"Hanoi", "Hanoi"}}},
	{"PH", "en", "Asia/Manila", 1.4, []place{{"Metro Manila", "Manila"}, {"Central Visayas", "Cebu City"}}},
	{"MX", "es", "America/Mexico_City", 1.3, []place{{"Mexico City", "Mexico City"}, {"Jalisco", "Guadalajara"}}},
	{"TH", "th", "Asia/Bangkok", 1, []place{{"Bangkok", "Bangkok"}, {"Chiang Mai", "Chiang Mai"}}},
	{"ES", "es", "Europe/Madrid", .9, []place{{"Madrid", "Madrid"}, {"Catalonia", "Barcelona"}}},
	{"TR", "tr", "Europe/Istanbul", .6, []place{{"Istanbul", "Istanbul"}}},
	{"SE", "sv", "Europe/Stockholm", .5, []place{{"Stockholm", "Stockholm"}}},
	{"NG", "en", "Africa/Lagos", .5, []place{{"Lagos", "Lagos"}}},
	{"ZA", "en", "Africa/Johannesburg", .4, []place{{"Gauteng", "Johannesburg"}, {"Western Cape", "Cape Town"}}},
	{"CL", "es", "America/Santiago", .3, []place{{"Santiago Metropolitan", "Santiago"}}},
	{"EG", "ar", "Africa/Cairo", .3, []place{{"Cairo", "Cairo"}}},
}

type gadget struct {
	device, browser, os string
	share               [tongues]float64
}

var gadgets = []gadget{
	{"Mobile", "Chrome", "Android", [tongues]float64{26, 17}},
	{"Mobile", "Safari", "iOS", [tongues]float64{25, 17}},
	{"Mobile", "Samsung Internet", "Android", [tongues]float64{3, 15}},
	{"Mobile", "Naver", "Android", [tongues]float64{0, 9}},
	{"Mobile", "KakaoTalk", "iOS", [tongues]float64{0, 5}},
	{"Mobile", "Chrome", "iOS", [tongues]float64{4, 2}},
	{"Desktop", "Chrome", "Windows", [tongues]float64{16, 17}},
	{"Desktop", "Edge", "Windows", [tongues]float64{5, 4}},
	{"Desktop", "Whale", "Windows", [tongues]float64{0, 4}},
	{"Desktop", "Chrome", "macOS", [tongues]float64{6, 2}},
	{"Desktop", "Safari", "macOS", [tongues]float64{5, 2}},
	{"Desktop", "Firefox", "Linux", [tongues]float64{3, .5}},
	{"Tablet", "Safari", "iOS", [tongues]float64{5, 3}},
	{"Tablet", "Chrome", "Android", [tongues]float64{2, 2.5}},
}
