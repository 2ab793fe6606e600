from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from webapp.jobs.selectors import live_workers


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 once a worker has its model loaded and warm."""
    workers = live_workers().count()
    return JsonResponse({"ready": workers > 0, "workers": workers}, status=200 if workers else 503)
