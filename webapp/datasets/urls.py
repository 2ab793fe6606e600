from django.urls import path
from rest_framework.routers import SimpleRouter

from webapp.datasets.views import checks, exports, submissions

router = SimpleRouter(use_regex_path=False)
router.register("projects", submissions.SubmissionViewSet, basename="submission")

urlpatterns = [
    *router.urls,
    path("submissions/", submissions.OwnSubmissionsView.as_view()),
    path("datasets/batches/", checks.ChecksView.as_view()),
    path("datasets/batches/<int:pk>/", checks.BatchView.as_view()),
    path("datasets/batches/<int:pk>/conclude/", checks.ConclusionView.as_view()),
    path("datasets/inspections/<int:pk>/", checks.InspectionView.as_view()),
    path("datasets/sheets/<int:pk>/image/", checks.SheetImageView.as_view(), name="sheet-image"),
    path("datasets/statistics/", exports.StatisticsView.as_view()),
    path("datasets/export/", exports.ExportView.as_view()),
    path("datasets/export/file/", exports.ExportFileView.as_view()),
]
