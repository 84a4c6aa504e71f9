project.all: Projects
project.new: New project
project.none: No project yet
project.none_hint: A project holds the analytics of one site or app.
project.name: Name
project.slug: Short name
project.slug_hint: Used in links and in the API. Lower-case letters, digits, - and _.
project.zone: Time zone
project.zone_hint: Where the project's days begin and end. Each viewer can still choose their own.
project.create: Create project
project.created: "{{.Name}} is ready"
project.secret_key: Secret key
project.secret_key_hint: Your back end sends events and asks questions with it. Keep it somewhere safe now, as it is shown only once.
project.continue: Continue to installation
