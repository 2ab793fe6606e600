from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from webapp.accounts.views import PreferencesView, SessionView, SetupView
from webapp.jobs.views import health
from webapp.projects.views.exports import ExportViewSet, ModelView
from webapp.projects.views.floors import FloorViewSet
from webapp.projects.views.pages import PageViewSet
from webapp.projects.views.plans import PlanViewSet
from webapp.projects.views.projects import ProjectViewSet
from webapp.views import ConfigView, frontend

router = SimpleRouter(use_regex_path=False)
router.register("api/projects", ProjectViewSet, basename="project")
router.register("api/projects", PlanViewSet, basename="plan")
router.register("api/projects", FloorViewSet, basename="floor")
router.register("api/projects", ExportViewSet, basename="export")
router.register("api/projects/<uuid:project_id>/pages", PageViewSet, basename="page")

urlpatterns = [
    *router.urls,
    path("api/", include("webapp.branding.urls")),
    path("api/", include("webapp.completions.urls")),
    path("api/", include("webapp.datasets.urls")),
    path("api/session/", SessionView.as_view()),
    path("api/preferences/", PreferencesView.as_view()),
    path("api/model/", ModelView.as_view()),
    path("api/setup/", SetupView.as_view()),
    path("api/config/", ConfigView.as_view()),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view()),
    path("healthz", health),
    # One sign-in form, so that its throttle covers admins too.
    path("admin/login/", RedirectView.as_view(url="/")),
    path("admin/", admin.site.urls),
    re_path(r"^(?:|setup|projects/[^/]+|datasets(?:/.*)?)$", frontend),
]
