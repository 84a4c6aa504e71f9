account.sign_in: Sign in
account.sign_out: Sign out
account.email: Email
account.password: Password
account.password_hint: At least {{.Least}} characters.
account.wrong: That email and password do not match.
account.bad_email: Enter an email address, such as you@example.com.
account.bad_password: A password has from {{.Least}} to {{.Most}} characters.
account.none_yet: There is no account yet. Open the set-up link that the server printed when it started.
account.setup: Welcome to Turnout
account.setup_lead: Create the first account. It manages this whole installation.
account.create: Create account
account.link_expired: This link has expired or has been used. Start Turnout again for a new one, or sign in.
