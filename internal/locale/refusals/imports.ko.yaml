# Imports, and the files that they read.
there is no column %s%s: '{1} 열이 없습니다.{2}'
there is no column %s; the columns are %s: '{1} 열이 없습니다. 파일에 있는 열: {2}'
'%s %s is not a whole number of 0 or more': '{1} 값은 0 이상의 정수여야 합니다: {2}'
event_type is empty: event_type 값이 비어 있습니다.
event_type is missing; --type gives one to rows that have none, and --map event_type=COLUMN reads it from a column: event_type이 없습니다. 기본 이벤트 유형(--type)을 정하거나 event_type으로 읽을 열(--map)을 고르세요.
timestamp is empty: timestamp 값이 비어 있습니다.
no more rows are wanted: 더 읽을 행이 없습니다.
another process is importing the same file: 다른 프로세스가 같은 파일을 가져오고 있습니다.
'--as %s is not events, members or content': '행의 종류(--as)는 events, members, content 가운데 하나여야 합니다. 입력한 값: {1}'
'--full needs --as members or --as content': 전체 표(--full)는 회원이나 콘텐츠에만 쓸 수 있습니다.
'--type is only for events': 기본 이벤트 유형(--type)은 이벤트에만 쓸 수 있습니다.
'--map %s is not FIELD=COLUMN': '--map은 필드=열 형식이어야 합니다. 입력한 값: {1}'
'--map reads both %s and %s from the column %s': '{3} 열을 두 필드({1}, {2})로 읽을 수는 없습니다.'
'none of its %d rows can be imported; line %d: %s': '{1}개 행 가운데 가져올 수 있는 행이 없습니다. {2}행: {3*}'
the table has no rows, so --full would remove everything: 표에 행이 없어서 전체 표(--full)로 가져오면 모두 제거됩니다.
'%s is empty': '{1} 값이 비어 있습니다.'
'%s is missing; --map %[1]s=COLUMN reads it from a column of another name': '{1} 값이 없습니다. 이 필드로 읽을 열(--map)을 고르세요.'
the project has no import %d: 이 프로젝트에는 {1}번 가져오기가 없습니다.
import %d belongs to sync %d, which relies on it; it can be undone once that has been removed: '{1}번 가져오기는 {2}번 동기화가 쓰고 있습니다. 동기화를 삭제한 뒤에 되돌릴 수 있습니다.'
import %d is running; it can be undone once it has ended: '{1}번 가져오기가 진행 중입니다. 끝난 뒤에 되돌릴 수 있습니다.'
the ids in %s, such as %s, end in zeros after 15 digits, as when a spreadsheet has rounded them; export the column as text, or give --text %[1]s if they are right: '{1} 열의 ID(예: {2})가 15자리 뒤로 모두 0이어서 스프레드시트가 반올림한 것으로 보입니다. 열을 텍스트로 내보내거나, 값이 맞다면 “적힌 그대로”(--text)를 고르세요.'
'%s %s is an id that a spreadsheet has rounded, and its digits are lost; export the column as text': '{1} 값은 스프레드시트가 반올림해 자릿수가 사라진 ID입니다: {2}. 열을 텍스트로 내보내세요.'
'%s %s is a time that a spreadsheet has rounded, and its digits are lost': '{1} 값은 스프레드시트가 반올림해 자릿수가 사라진 시각입니다: {2}'
'%s %s is not a date such as 2026-05-01 23:30': '{1} 값이 2026-05-01 23:30과 같은 날짜가 아닙니다: {2}'
'%s %s is not a date in the order %s': '{1} 값이 {3} 순서의 날짜가 아닙니다: {2}'
'the dates are not all in one order: line %d cannot have the day first, and line %d cannot have the month first; give --date-order dmy, mdy or ymd, and the rows that do not fit are rejected': 날짜 순서가 일정하지 않습니다. {1}행은 일이, {2}행은 월이 먼저일 수 없습니다. 날짜 순서(--date-order)를 고르면 맞지 않는 행만 거부됩니다.
'line %d: %s %s could be %s or %s, and no row settles the order; give --date-order dmy, mdy or ymd': '{1}행: {2} 값({3})이 {4}인지 {5}인지 알 수 없습니다. 날짜 순서(--date-order)를 고르세요.'
'line %d: %s %s has a decimal %s, unlike line %d; give --decimal point or comma': '{1}행: {2} 값({3})은 {5}행과 달리 소수점이 {4*}입니다. 숫자 표기(--decimal)를 고르세요.'
point: 마침표
comma: 쉼표
'line %d: %s %s could be %s or %s, and no row settles it; give --decimal point or comma': '{1}행: {2} 값({3})이 {4}인지 {5}인지 알 수 없습니다. 숫자 표기(--decimal)를 고르세요.'
the object only wraps the list %s; give the list itself: 객체가 {1} 목록을 감싸고만 있습니다. 목록만 담은 파일을 올리세요.
'line %d: unreadable JSON: %w': '{1}행: JSON을 읽을 수 없습니다: {2}'
'line %d: an object is far longer than an event''s limit of %d bytes; give a list of events, with nothing around it': '{1}행: 객체가 이벤트 한도({2}바이트)보다 훨씬 깁니다. 이벤트 목록만 담은 파일을 올리세요.'
the last line is cut off: 마지막 줄이 잘렸습니다.
'%s is not a whole line of the common or combined log format': 'common 또는 combined 로그 형식의 온전한 줄이 아닙니다: {1}'
the line is cut off before its status: 상태 코드 앞에서 줄이 잘렸습니다.
the request has no time: 요청 시각이 없습니다.
the time %s is not a date: '시각을 날짜로 읽을 수 없습니다: {1}'
the size %s is not a number: '크기가 숫자가 아닙니다: {1}'
the file is cut short: 파일이 중간에 잘렸습니다.
this is an old .xls workbook, or one with a password; save it as .xlsx without one: 예전 .xls 형식이거나 암호가 걸린 통합 문서입니다. 암호 없이 .xlsx로 저장하세요.
the format is none of JSON, CSV, TSV, xlsx and web server logs, plain or gzipped: 읽을 수 없는 형식입니다. JSON, CSV, TSV, xlsx, 웹 서버 로그와 이를 gzip으로 압축한 파일만 가져올 수 있습니다.
the file is empty: 파일이 비어 있습니다.
the file is not UTF-8 text; if it is UTF-16 with no byte order mark, give --encoding utf-16le: UTF-8 텍스트가 아닙니다. BOM이 없는 UTF-16이라면 인코딩(--encoding)을 utf-16le로 지정하세요.
a row has run on for a megabyte; a quote above is never closed: 한 행이 1 MB를 넘습니다. 앞에서 열린 따옴표가 닫히지 않았습니다.
'line %d: a quote opens here and is not properly closed by line %d': '{1}행: 여기서 열린 따옴표가 {2}행까지 제대로 닫히지 않았습니다.'
a quoted cell does not end at a separator; write a quote inside one as two: 따옴표로 묶은 칸이 구분자에서 끝나지 않습니다. 칸 안의 따옴표는 두 번 적으세요.
the formula in %s has never been calculated; open the workbook in a spreadsheet, and save it: '{1} 셀의 수식이 계산된 적이 없습니다. 스프레드시트에서 열어 다시 저장하세요.'
no row names the columns; a table needs a header, and any other file must be JSON or a web server's log: 열 이름이 적힌 행이 없습니다. 표에는 머리글이 필요하고, 그 밖의 파일은 JSON이나 웹 서버 로그여야 합니다.
'line %d: the header has %d columns; the limit is %d': '{1}행: 머리글의 열은 {3}개까지인데 {2}개가 있습니다.'
'line %d: two columns are named %s': '{1}행: 이름이 같은 열이 두 개 있습니다: {2}'
the row has values beyond the header's %d columns; a cell that holds a separator needs quotes: 머리글의 열({1}개)보다 값이 많습니다. 구분자가 들어 있는 칸은 따옴표로 묶으세요.
the row has %d of the header's %d columns: 머리글의 열은 {2}개인데 이 행에는 {1}개뿐입니다.
the row has %d bytes; the limit is %d: 행이 {1}바이트입니다. {2}바이트를 넘을 수 없습니다.
the line is longer than an event's limit of %d bytes: 줄이 이벤트 한도({1}바이트)보다 깁니다.
'--encoding %s is unknown; use a name such as euc-kr, shift_jis, windows-1252 or utf-16le': '{1} 인코딩은 없습니다. euc-kr, shift_jis, windows-1252, utf-16le 같은 이름을 입력하세요.'
'--date-order %s is not dmy, mdy or ymd': '날짜 순서(--date-order)는 dmy, mdy, ymd 가운데 하나여야 합니다. 입력한 값: {1}'
'--decimal %s is not point or comma': '숫자 표기(--decimal)는 point나 comma여야 합니다. 입력한 값: {1}'
the text is not UTF-8; name its encoding with --encoding, such as euc-kr or windows-1252: UTF-8 텍스트가 아닙니다. 인코딩(--encoding)을 euc-kr이나 windows-1252처럼 지정하세요.
the text is not in %s; give another --encoding: '{1} 인코딩의 텍스트가 아닙니다. 다른 인코딩(--encoding)을 지정하세요.'
'the file is not a readable xlsx workbook: %w': 'xlsx 통합 문서를 읽을 수 없습니다: {1*}'
a workbook may have at most %d MB; save it as CSV: 통합 문서는 {1} MB까지 가져올 수 있습니다. CSV로 저장하세요.
there is no sheet %s; --sheet may be one of %q: '{1} 시트가 없습니다. 다음 중에서 고르세요: {2}'
the file is a zip archive, not an xlsx workbook; unpack it first: xlsx 통합 문서가 아니라 zip 파일입니다. 먼저 압축을 푸세요.
its part %q is missing: '{1} 부분이 없습니다.'
its part %q has more than %d MB unzipped; save it as CSV: '{1} 부분이 압축을 풀면 {2} MB를 넘습니다. CSV로 저장하세요.'
its part %q is empty: '{1} 부분이 비어 있습니다.'
it has no sheet: 시트가 없습니다.
it has too many merged cells; save it as CSV: 병합된 셀이 너무 많습니다. CSV로 저장하세요.
'row %d: %w': '{1}행: {2*}'
there is no such cell as %q: '{1} 셀은 없습니다.'
a cell's text is missing: 셀의 텍스트가 없습니다.
a cell has more than %d MB: 셀 하나가 {1} MB를 넘습니다.
'%w: its header differs': '{1*} 머리글이 다릅니다.'
'%w: it has a column %s': '{1*} 원래 없던 {2} 열이 있습니다.'
'%w: %s is %s': '{1*} {2} 값이 {3}입니다.'
only Parquet that Turnout has exported can be read; convert any other to CSV or JSON Lines: Parquet는 Turnout이 내보낸 파일만 읽을 수 있습니다. 다른 파일은 CSV나 JSON Lines로 바꾸세요.
'the Parquet file is cut short or damaged: %w': 'Parquet 파일이 잘렸거나 손상되었습니다: {1*}'
a row runs on for more than a megabyte: 한 행이 1 MB를 넘습니다.
the export is cut short: 내보낸 파일이 중간에 잘렸습니다.
the export has been changed, as happens when a spreadsheet saves it: 내보낸 파일이 바뀌었습니다. 스프레드시트에서 저장하면 이렇게 됩니다.
