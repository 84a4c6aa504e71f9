# Syncs and their sources. A source's own words are not reworded.
'%s is not a whole number, as the delta column''s values are': '증분 기준 열의 값처럼 정수를 입력하세요. 입력한 값: {1}'
'%s is not a date or a time, as the delta column''s values are': '증분 기준 열의 값처럼 날짜나 시각을 입력하세요. 입력한 값: {1}'
the backfill ends before it begins: 다시 읽을 구간의 끝 값이 시작 값보다 앞섭니다.
'the stored password cannot be decrypted: this process lacks the key that it was encrypted with. Put %s back into the data folder, or give every process the same TURNOUT_CREDENTIALS_KEY, or enter the password again': 암호화할 때 쓴 키가 이 프로세스에 없어 저장된 비밀번호를 풀 수 없습니다. {1} 파일을 데이터 폴더에 되돌려 놓거나, 모든 프로세스에 같은 TURNOUT_CREDENTIALS_KEY를 지정하거나, 비밀번호를 다시 입력하세요.
the credentials key must have at least %d characters: 비밀번호 암호화 키는 {1}자 이상이어야 합니다.
'the password cannot be encrypted; the operator can set TURNOUT_CREDENTIALS_KEY: %v': '비밀번호를 암호화할 수 없습니다. 운영자가 TURNOUT_CREDENTIALS_KEY를 지정해야 합니다: {1*}'
'the stored password cannot be decrypted: %v': '저장된 비밀번호를 풀 수 없습니다: {1*}'
give the server: 서버를 입력하세요.
a sync keeps its kind of server, its table, its kind of rows and its mode; remove it and add another: 동기화의 서버 종류, 테이블, 행의 종류, 방식은 바꿀 수 없습니다. 삭제하고 새로 추가하세요.
a sync of events keeps its columns, type and zone, since its events could otherwise count twice; remove it, undo its import, and add another: 이벤트가 두 번 집계될 수 있어 이벤트 동기화의 열, 유형, 시간대는 바꿀 수 없습니다. 동기화를 삭제하고 가져오기를 되돌린 뒤 새로 추가하세요.
only an incremental sync has a range to backfill: 구간을 다시 읽는 것은 증분 동기화에서만 할 수 있습니다.
run %d does not wait for confirmation, or no longer: '{1}번 실행은 승인을 기다리고 있지 않습니다.'
'run %d cannot be taken back: that is for the latest run that changed something, in a full sync of members or content': '{1}번 실행은 되돌릴 수 없습니다. 회원이나 콘텐츠의 전체 동기화에서 마지막으로 무언가를 바꾼 실행만 되돌릴 수 있습니다.'
it would remove %d of %d, and waits for confirmation: '{2}개 가운데 {1}개가 제거되므로 승인을 기다립니다.'
as %s is not members, content or events: '행의 종류는 members, content, events 가운데 하나여야 합니다. 입력한 값: {1}'
mode %s is not full, incremental or cdc: '방식은 full, incremental, cdc 가운데 하나여야 합니다. 입력한 값: {1}'
change data capture is only for PostgreSQL: 변경 데이터 캡처는 PostgreSQL에서만 쓸 수 있습니다.
at most %d columns can be mapped: 열은 {1}개까지 매핑할 수 있습니다.
the name of a field, type or publication is empty or not text: 필드, 유형 또는 발행의 이름이 비어 있거나 텍스트가 아닙니다.
map a column to %s: '{1} 필드로 읽을 열을 고르세요.'
map a column to event_type, or give a type for all rows: event_type으로 읽을 열을 고르거나 기본 이벤트 유형을 입력하세요.
map a column to timestamp: timestamp로 읽을 열을 고르세요.
two columns are mapped to %s, which takes one: '{1} 필드에 열이 두 개 선택되었습니다. 하나만 고르세요.'
choose the delta column, which grows when a row is added or changed: 증분 기준 열을 고르세요. 행을 추가하거나 바꿀 때마다 값이 커지는 열입니다.
the overlap must be from 1 to %d, and the window from 1 to %d rows: 겹침은 1~{1}, 구간 크기는 1~{2}행이어야 합니다.
choose a table: 테이블을 고르세요.
'none of the first rows can be imported: %s': 처음 몇 행 가운데 가져올 수 있는 행이 없습니다. {1*}
the delta column %s is of type %s, and must be a timestamp or a whole number: 증분 기준 열은 시각이나 정수여야 하는데 {1} 열은 {2} 형식입니다.
the schedule %s is neither a cron expression such as "0 4 * * *" nor an interval of 10s or more such as "@every 15m": '일정은 "0 4 * * *" 같은 cron 식이나 "@every 15m" 같은 10초 이상의 간격이어야 합니다. 입력한 값: {1}'
the number of days must be from 1 to %d, or left out for all: 일수는 1~{1} 사이여야 합니다. 전체를 재구축하려면 비워 두세요.
'the body is not a sync: %v': '본문을 동기화 설정으로 읽을 수 없습니다: {1}'
another sync already has the whole table of %s, and each would remove what only the other has; make this one incremental: 다른 동기화가 이미 {1} 전체 표를 읽고 있어, 서로 상대에게만 있는 행을 제거하게 됩니다. 이 동기화는 증분 방식으로 만드세요.
the sync has been changed: 동기화 설정이 바뀌었습니다.
the sync is paused or not set up yet: 동기화가 일시 중지되었거나 아직 설정되지 않았습니다.
the sync is already following changes as they come: 이미 변경을 실시간으로 반영하고 있습니다.
the sync already has %d runs waiting: 이미 실행 {1}개가 대기 중입니다.
'the changes lack the column %s: it has been dropped or renamed, or is a generated one': 변경 내용에 {1} 열이 없습니다. 삭제되었거나 이름이 바뀌었거나 생성 열입니다.
the server must ask this user for a password, and does not: 서버가 이 사용자에게 비밀번호를 요구하도록 설정해야 합니다.
'%s is a database of Turnout''s own, which a sync may not read': 'Turnout 자체의 데이터베이스는 동기화할 수 없습니다: {1}'
change data capture needs wal_level = logical in the source: 변경 데이터 캡처를 쓰려면 원본 서버에 wal_level = logical을 설정하세요.
change data capture needs a user with the REPLICATION attribute: 변경 데이터 캡처에는 REPLICATION 권한이 있는 사용자가 필요합니다.
'deletions would not say whose row they are: the column %s must be part of the primary key or replica identity of %s': 어느 행이 삭제되었는지 알 수 없습니다. {1} 열이 {2} 테이블의 기본 키나 복제 식별자(replica identity)에 들어 있어야 합니다.
the publication %s is of other tables; name one for this sync alone: '{1} 발행은 다른 테이블의 것입니다. 이 동기화만 쓸 이름을 지정하세요.'
'the publication %s %s; as the table''s owner, run: %s': '{1} 발행{2*} 테이블 소유자로 다음을 실행하세요: {3}'
is missing: 이 없습니다.
leaves out some changes: 에서 일부 변경이 빠집니다.
lacks a mapped column: 에 매핑한 열이 빠져 있습니다.
has columns that are not mapped: 에 매핑하지 않은 열이 있습니다.
driver %s is not postgresql or mysql: '서버 종류는 postgresql이나 mysql이어야 합니다. 입력한 값: {1}'
the host must be a name or an address alone, not a URL or the path of a socket: 호스트에는 URL이나 소켓 경로가 아닌 이름이나 주소만 입력하세요.
the port must be from 1 to 65535: 포트는 1~65535 사이여야 합니다.
give the name of a database and of a user: 데이터베이스와 사용자 이름을 입력하세요.
tls %s is not verify, encrypt or off: 'TLS는 verify, encrypt, off 가운데 하나여야 합니다. 입력한 값: {1}'
the certificate authority is not a certificate in PEM: 인증 기관에는 PEM 형식의 인증서를 입력하세요.
'%s is outside the networks that --sync-networks allows': '--sync-networks가 허용하지 않는 주소입니다: {1}'
'%s is not the address of a database server': '데이터베이스 서버의 주소가 아닙니다: {1}'
give the user's password: 사용자의 비밀번호를 입력하세요.
the table must be copied again: 테이블을 다시 복사해야 합니다.
the source has ended it: 원본 서버가 종료했습니다.
'%s has no column %s that the user may read': '{1} 테이블에 {2} 열이 없거나 읽을 권한이 없습니다.'
the source has no table or view %s that the user may read: 원본에 {1} 테이블이나 뷰가 없거나 읽을 권한이 없습니다.
'cannot connect to %s: %s': '{1}에 연결하지 못했습니다: {2*}'
'cannot connect to %s for replication: %s': '{1}에 복제 연결을 하지 못했습니다: {2*}'
'cannot read the source''s publications: %s': '원본의 발행 목록을 읽지 못했습니다: {1}'
'cannot look at the replication slot: %s': '복제 슬롯을 확인하지 못했습니다: {1}'
'cannot drop the replication slot: %s': '복제 슬롯을 삭제하지 못했습니다: {1}'
'cannot create the replication slot: %s': '복제 슬롯을 만들지 못했습니다: {1}'
'cannot start replication: %s': '복제를 시작하지 못했습니다: {1}'
'replication has stopped: %s': '복제가 중단되었습니다: {1*}'
'cannot list the source''s tables: %s': '원본의 테이블 목록을 읽지 못했습니다: {1}'
'cannot list the columns of %s: %s': '{1} 테이블의 열 목록을 읽지 못했습니다: {2}'
'cannot read %s: %s': '{1} 테이블을 읽지 못했습니다: {2}'
