layout.language_name: English
layout.language: Language
layout.skip: Skip to content
layout.navigation: Main
layout.copy: Copy
layout.copied: Copied
nav.install: Install
error.home: Go to the start page
error.400: That request does not work
error.401: Sign in to see this page
error.403: This is not yours to do
error.404: There is no such page
error.500: Something went wrong
error.503: Turnout is not available just now
error.504: That took too long
