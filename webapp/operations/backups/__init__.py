"""One zip file holds an installation, in a form that depends on neither its database nor its storage."""
