from django.dispatch import Signal

# Sent with `job` after the commit, once for each change of its state: claimed, done, failed, cancelled or requeued.
state_changed = Signal()
