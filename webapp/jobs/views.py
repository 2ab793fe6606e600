from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from webapp.jobs.selectors import workers_by_kind


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 once every kind of job has a worker, with its model loaded and warm."""
    workers = workers_by_kind()
    is_ready = all(workers.values())
    return JsonResponse({"ready": is_ready, "workers": workers}, status=200 if is_ready else 503)
