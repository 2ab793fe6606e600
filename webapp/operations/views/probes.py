"""What load balancers, container engines and Prometheus ask."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from webapp.jobs.selectors import workers_by_kind
from webapp.operations.metrics import exposition
from webapp.operations.readiness import services_answer
from webapp.types import View


def liveness(request: HttpRequest) -> JsonResponse:
    """Asks no service: restarting this process would not bring one back."""
    return JsonResponse({"alive": True})


def readiness(request: HttpRequest) -> JsonResponse:
    """Ignores the workers: without them, people can still open, edit and download their plans."""
    return _verdict(services_answer())


def health(request: HttpRequest) -> JsonResponse:
    """200 once every kind of job also has a worker, with its model loaded and warm."""
    if not services_answer():
        return _verdict(False)
    workers = workers_by_kind()
    return _verdict(all(workers.values()), workers=workers)


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return JsonResponse(
            {"detail": "This needs the metrics token."}, status=401, headers={"WWW-Authenticate": "Bearer"}
        )
    return HttpResponse(exposition(), CONTENT_TYPE_PLAIN_0_0_4)


PROBES = {"livez": liveness, "readyz": readiness, "healthz": health, "metrics": metrics}
urlpatterns = [path(name, never_cache(require_safe(view))) for name, view in PROBES.items()]


def any_host_middleware(get_response: View) -> View:
    """Probes call a container by its address, which no list of allowed hosts can foresee."""

    def from_any_host(request: HttpRequest) -> HttpResponseBase:
        if request.path[1:] in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return from_any_host


def _verdict(is_ready: bool, **more: object) -> JsonResponse:
    return JsonResponse({"ready": is_ready, **more}, status=200 if is_ready else 503)
