from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from webapp.views import ConfigView, frontend, share_page

urlpatterns = [
    path("api/", include("webapp.accounts.urls")),
    path("api/", include("webapp.projects.urls")),
    path("api/", include("webapp.branding.urls")),
    path("api/", include("webapp.completions.urls")),
    path("api/", include("webapp.datasets.urls")),
    path("api/", include("webapp.operations.urls")),
    path("api/config/", ConfigView.as_view()),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(template_name="api_docs.html")),
    path("", include("webapp.operations.views.probes")),
    path("share/<slug:key>", share_page),
    re_path(r"^(?:|setup|join|forgot|reset|account|people|operations|bin|projects/[^/]+|datasets(?:/.*)?)$", frontend),
]
handler500 = "webapp.outages.server_error"
handler404 = "webapp.views.not_found"
