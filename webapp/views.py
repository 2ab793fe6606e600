"""The frontend's page, and the facts that it needs from the server."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csp import get_nonce
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ml.plan.areas import NOT_LIVING_SPACE
from ml.plan.document import Model, RoomType
from ml.plan.materials import MATERIALS, Material
from ml.plan.opening_drawings import OPENINGS, OpeningDrawing
from ml.plan.room_styles import ROOM_STYLES, RoomStyle
from ml.plan.symbols import SYMBOLS, SymbolDrawing
from ml.recognition.pages import MAX_BYTES
from webapp.projects.limits import MAX_ARCHIVE_BYTES
from webapp.projects.selectors import shared_projects

# The component library writes <style> elements. The build leaves this word where the page reads their nonce.
NONCE_PLACEHOLDER = b"STYLE_NONCE"


class Config(Model):
    max_upload_bytes: int = MAX_BYTES
    max_archive_bytes: int = MAX_ARCHIVE_BYTES
    room_styles: dict[str, RoomStyle] = Field(description="By room type.")
    not_living_space: list[RoomType] = Field(description="The room types that a net area leaves out.")
    materials: dict[str, Material]
    symbols: dict[str, SymbolDrawing] = Field(description="By symbol type.")
    openings: list[OpeningDrawing]


class ConfigView(APIView):
    @extend_schema(responses=Config)
    def get(self, request: Request) -> Response:
        """The upload limit, and how rooms, symbols, doors and windows are named and drawn."""
        config = Config(
            room_styles=dict(ROOM_STYLES.items()),
            not_living_space=sorted(NOT_LIVING_SPACE),
            materials=MATERIALS,
            symbols=SYMBOLS,
            openings=OPENINGS,
        )
        return Response(config.model_dump(mode="json"))


@require_safe
@never_cache
def frontend(request: HttpRequest) -> HttpResponse:
    return _page(request, "index.html")


@require_safe
@never_cache
@xframe_options_exempt
@csp_override(settings.SECURE_CSP | {"frame-ancestors": []})
def share_page(request: HttpRequest, key: str) -> HttpResponse:
    """The one page that other sites may embed. It has its own script, which knows nothing of accounts."""
    status = 200 if shared_projects().filter(share_key=key).exists() else 404
    response = _page(request, "share.html", status)
    response["X-Robots-Tag"] = "noindex"
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A person gets the app, which takes them to their projects."""
    if request.path.startswith(("/api/", settings.STATIC_URL)):
        return JsonResponse({"detail": "There is nothing at this address."}, status=404)
    return _page(request, "index.html", 404)


def _page(request: HttpRequest, name: str, status: int = 200) -> HttpResponse:
    try:
        page = (settings.FRONTEND_DIR / name).read_bytes()
    except FileNotFoundError:
        return HttpResponse("The web app has not been built. Start Floorsmith with ./run.", "text/plain", status=503)
    return HttpResponse(page.replace(NONCE_PLACEHOLDER, str(get_nonce(request)).encode()), status=status)
