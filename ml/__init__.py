"""Everything about plans. Imports no Django and no Celery."""
