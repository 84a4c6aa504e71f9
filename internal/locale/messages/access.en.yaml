access.needs_admin: Only the project's admins and owners may do this.
access.needs_owner: Only the project's owners may do this.
access.needs_operator: Only those who run this installation may do this.
