package community

type category struct {
	name, page string
	minutes    float64    // a video's usual length
	appeal     [4]float64 // to those under 25, under 35, under 50, and older
	channels   []string   // how its creators' handles end
	titles     [tongues]phrases
}

// A title is a form with a topic in it.
type phrases struct{ forms, topics []string }

// pets is the hit's category.
const pets = 5

var categories = [...]category{
	{
		"Music", "/category/music", 4, [4]float64{14, 11, 9, 9}, []string{"music", "sound", "tapes"},
		[tongues]phrases{{
			[]string{"%s, live in one take", "%s (acoustic session)", "How I wrote %s", "%s on a rooftop at dusk", "%s: piano version"},
			[]string{"Paper Lanterns at Noon", "Last Bus to the Harbour", "Slow Tuesday", "Salt and Static", "Rain on the Tin Roof", "Borrowed Bicycle", "Fourth Floor Window", "Almost April"},
		}, {
			[]string{"[라이브] %s", "%s (어쿠스틱 버전)", "자작곡 '%s' 작업기", "한강에서 부른 %s", "%s 피아노 연주"},
			[]string{"새벽 두 시의 편의점", "막차를 놓친 날", "여름 끝 골목", "느린 우체통", "옥탑방 별자리", "비 오는 화요일", "네가 두고 간 우산", "늦은 안부"},
		}},
	},
	{
		"Gaming", "/category/gaming", 8, [4]float64{22, 12, 5, 1}, []string{"plays", "games", "quest"},
		[tongues]phrases{{
			[]string{"%s: the final boss with no damage", "I played %s for 100 days", "10 things I missed in %s", "%s speedrun, explained", "Is %s worth your time?"},
			[]string{"Lantern Depths", "Tiny Harbour Tycoon", "Frostpeak Rally", "Moss and Marrow", "Orbit Courier", "Castle Janitor", "Puddle Knights", "Signal Orchard"},
		}, {
			[]string{"%s 최종 보스 노데미지 공략", "%s 100일 생존기", "%s 초보자 꿀팁 10가지", "%s 스피드런 도전", "%s 솔직 후기"},
			[]string{"등불 던전", "꼬마 항구 타이쿤", "서리봉 랠리", "이끼 왕국", "우주 택배", "도깨비 식당", "웅덩이 기사단", "달빛 과수원"},
		}},
	},
	{
		"Cooking", "/category/cooking", 6, [4]float64{5, 11, 14, 14}, []string{"kitchen", "cooks", "table"},
		[tongues]phrases{{
			[]string{"The only recipe you need for %s", "Weeknight %s in one pan", "I tested five ways to make %s", "Why your %s goes wrong", "My grandmother's %s"},
			[]string{"kimchi fried rice", "lemon pasta", "mushroom risotto", "banana bread", "chickpea curry", "roast chicken", "tomato soup", "fried tofu"},
		}, {
			[]string{"실패 없는 %s 황금 레시피", "자취생 10분 %s", "식당보다 맛있는 %s 비법", "할머니께 배운 %s", "재료 세 가지로 만드는 %s"},
			[]string{"김치찌개", "떡볶이", "제육볶음", "된장찌개", "잡채", "계란말이", "들기름 막국수", "닭볶음탕"},
		}},
	},
	{
		"Travel", "/category/travel", 7, [4]float64{5, 11, 10, 13}, []string{"roams", "trips", "maps"},
		[tongues]phrases{{
			[]string{"48 hours in %s", "%s on a small budget", "What nobody tells you about %s", "A rainy morning walk in %s", "Eating my way through %s"},
			[]string{"Lisbon", "Kyoto", "Busan", "Hanoi", "Oaxaca", "Tbilisi", "Edinburgh", "Taipei"},
		}, {
			[]string{"%s 2박 3일 여행 코스", "혼자 떠난 %s 브이로그", "현지인이 알려준 %s 맛집", "10만 원으로 %s 여행하기", "비 오는 날의 %s 산책"},
			[]string{"제주", "강릉", "여수", "경주", "통영", "전주", "속초", "군산"},
		}},
	},
	{
		"Comedy", "/category/comedy", 2, [4]float64{17, 11, 7, 4}, []string{"skits", "laughs", "show"},
		[tongues]phrases{{
			[]string{"Every %s ever", "If your %s were honest", "The worst %s of my life", "Five people you meet at a %s", "A %s, but it's a nature film"},
			[]string{"job interview", "group project", "first date", "video call", "family dinner", "house viewing", "road trip", "team lunch"},
		}, {
			[]string{"%s 공감 모음", "%s에 꼭 있는 사람 유형", "내 인생 최악의 %s", "%s 상상과 현실", "속마음이 들리는 %s"},
			[]string{"조별 과제", "소개팅", "회식", "면접", "화상 회의", "명절 모임", "동창회", "첫 출근"},
		}},
	},
	{
		"Pets", "/category/pets", 2, [4]float64{9, 9, 8, 8}, []string{"paws", "pets", "tails"},
		[tongues]phrases{{
			[]string{"Our %s meets snow for the first time", "A day in the life of a %s", "One year with a rescued %s", "Teaching my %s to high five", "My %s has opinions about bath time"},
			[]string{"beagle", "kitten", "corgi", "parrot", "rabbit", "greyhound", "tabby", "hedgehog"},
		}, {
			[]string{"첫눈을 본 %s의 반응", "우리 집 %s의 하루", "%s 입양 1년의 기록", "간식 앞에서 무너진 %s", "목욕이 싫은 %s"},
			[]string{"진돗개", "아기 고양이", "웰시코기", "앵무새", "토끼", "말티즈", "치즈냥이", "고슴도치"},
		}},
	},
	{
		"Technology", "/category/technology", 7, [4]float64{7, 11, 8, 3}, []string{"tech", "builds", "bench"},
		[tongues]phrases{{
			[]string{"I built my own %s", "The cheapest %s worth buying", "My %s, one year later", "What's inside a %s?", "Fixing a dead %s"},
			[]string{"mechanical keyboard", "home server", "3D printer", "film scanner", "weather station", "drawing tablet", "mini PC", "camera drone"},
		}, {
			[]string{"%s 직접 만들어 봤습니다", "가성비 %s 추천", "%s 1년 사용기", "%s 분해해 보기", "고장 난 %s 살리기"},
			[]string{"기계식 키보드", "홈 서버", "3D 프린터", "무선 이어폰", "전자책 단말기", "태블릿", "미니 PC", "드론"},
		}},
	},
	{
		"Education", "/category/education", 8, [4]float64{10, 6, 7, 8}, []string{"explains", "class", "notes"},
		[tongues]phrases{{
			[]string{"Understanding %s in ten drawings", "What school got wrong about %s", "A beginner's guide to %s", "The surprising history of %s", "The big idea behind %s"},
			[]string{"black holes", "compound interest", "plate tectonics", "prime numbers", "Hangul", "probability", "photosynthesis", "inflation"},
		}, {
			[]string{"10분 만에 이해하는 %s", "그림으로 보는 %s", "학교에서 안 알려주는 %s", "%s 기초 총정리", "%s의 놀라운 역사"},
			[]string{"블랙홀", "복리", "판 구조론", "미적분", "훈민정음", "확률", "광합성", "인플레이션"},
		}},
	},
	{
		"Fitness", "/category/fitness", 8, [4]float64{4, 9, 9, 8}, []string{"moves", "fit", "coach"},
		[tongues]phrases{{
			[]string{"A gentle %s routine for beginners", "30 days of %s: what changed", "Three %s mistakes to stop making", "Morning %s, follow along", "Starting %s after forty"},
			[]string{"yoga", "pilates", "running", "kettlebell", "stretching", "rowing", "jump rope", "core training"},
		}, {
			[]string{"초보자를 위한 %s 루틴", "%s 30일 하면 생기는 변화", "%s 할 때 흔한 실수 3가지", "아침 %s 같이 해요", "매일 10분 %s"},
			[]string{"요가", "필라테스", "달리기", "스쿼트", "스트레칭", "플랭크", "줄넘기", "맨몸 운동"},
		}},
	},
	{
		"Beauty", "/category/beauty", 5, [4]float64{12, 9, 4, 2}, []string{"glow", "looks", "mirror"},
		[tongues]phrases{{
			[]string{"Five-minute %s", "A beginner's guide to %s", "My budget take on %s", "I tried a week of %s", "A stylist fixes my %s"},
			[]string{"everyday makeup", "winter skincare", "heatless curls", "nail art", "eyebrow shaping", "braids", "evening makeup", "summer skincare"},
		}, {
			[]string{"5분 완성 %s", "초보도 쉬운 %s", "만 원으로 끝내는 %s", "일주일 동안 해 본 %s", "전문가에게 배운 %s"},
			[]string{"출근 메이크업", "겨울 피부 관리", "앞머리 자르기", "셀프 네일", "눈썹 정리", "반묶음 머리", "하객 메이크업", "셀프 염색"},
		}},
	},
	{
		"Home & Garden", "/category/home-garden", 6, [4]float64{1, 4, 11, 18}, []string{"makes", "garden", "home"},
		[tongues]phrases{{
			[]string{"Building a %s in a weekend", "My %s, before and after", "A %s from scrap wood", "What my %s really cost", "The tiny %s that changed our home"},
			[]string{"balcony garden", "bookshelf", "greenhouse", "reading nook", "raised bed", "workbench", "pantry", "bird feeder"},
		}, {
			[]string{"주말에 완성한 %s", "%s 비포 애프터", "자투리 나무로 만든 %s", "%s 비용 전부 공개", "처음 만들어 본 %s"},
			[]string{"베란다 텃밭", "원목 책장", "미니 온실", "홈 카페", "화분 선반", "작업대", "신발장", "평상"},
		}},
	},
	{
		"Documentary", "/category/documentary", 11, [4]float64{2, 5, 9, 15}, []string{"films", "stories", "docs"},
		[tongues]phrases{{
			[]string{"The last %s in town", "A day with a %s", "Forty years as a %s", "Before dawn: the %s", "Becoming a %s at sixty"},
			[]string{"clockmaker", "lighthouse keeper", "beekeeper", "bookbinder", "ferry pilot", "potter", "baker", "sign painter"},
		}, {
			[]string{"우리 동네 마지막 %s", "%s의 하루", "40년 차 %s 이야기", "새벽을 여는 %s", "예순에 시작한 %s의 삶"},
			[]string{"시계 수리공", "등대지기", "양봉가", "해녀", "도예가", "대장장이", "제빵사", "이발사"},
		}},
	},
}

var (
	handleStarts = []string{
		"amber", "bori", "cosy", "dal", "dusty", "early", "fuzzy", "gentle", "haneul", "hazel", "idle", "jolly",
		"kkoma", "lucky", "maple", "mellow", "misty", "namu", "noon", "olive", "pocket", "quiet", "rainy", "rusty",
		"saebom", "salty", "sleepy", "sunny", "tidy", "tiny", "velvet", "wild", "windy", "yuja", "zesty", "plum",
	}
	handleEnds = []string{
		"otter", "finch", "pebble", "comet", "maru", "fern", "kettle", "badger", "lantern", "noodle", "acorn", "heron",
		"gureum", "moth", "biscuit", "pine", "walrus", "kite", "dotori", "fox", "mango", "tide", "sparrow", "button",
		"bada", "clover", "panda", "ember", "toast", "wren", "marble", "gecko", "byeol", "reed", "mochi", "yak",
	}

	shareWays = []string{"link", "message", "social", "email"}

	goods = []struct{ name, price string }{
		{"Creator tip", "3"}, {"Sticker pack", "4.5"}, {"Film rental", "5.9"}, {"Mug", "14"}, {"Online class", "39"}, {"Hoodie", "48"},
	}
)
