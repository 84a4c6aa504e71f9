audit.rebuild_started: 다시 만들기를 시작함
