from django.urls import path
from rest_framework.routers import SimpleRouter

from webapp.projects.views import bin, exports, floors, pages, plans, projects, sharing, zips

router = SimpleRouter(use_regex_path=False)
router.register("projects", projects.ProjectViewSet, basename="project")
router.register("projects", plans.PlanViewSet, basename="plan")
router.register("projects", floors.FloorViewSet, basename="floor")
router.register("projects", exports.ExportViewSet, basename="export")
router.register("projects", zips.ZipViewSet, basename="zip")
router.register("projects", sharing.ShareViewSet, basename="share")
router.register("projects/<uuid:project_id>/pages", pages.PageViewSet, basename="page")
router.register("bin", bin.BinViewSet, basename="bin")
router.register("shared", sharing.SharedViewSet, basename="shared")

urlpatterns = [*router.urls, path("model/", exports.ModelView.as_view())]
