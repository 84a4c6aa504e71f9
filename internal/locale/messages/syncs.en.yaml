audit.rebuild_started: Started a rebuild
