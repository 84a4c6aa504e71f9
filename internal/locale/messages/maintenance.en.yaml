maintenance.page: It is under maintenance, and should be back shortly. This page loads again by itself.
maintenance.form: It is under maintenance, so your change may not have been saved. Go back and try again in a moment.
