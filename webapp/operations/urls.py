from django.urls import path
from rest_framework.routers import SimpleRouter

from webapp.operations.views import admins

router = SimpleRouter(use_regex_path=False)
router.register("operations/jobs", admins.JobViewSet, basename="job")

urlpatterns = [*router.urls, path("operations/", admins.OverviewView.as_view())]
