from rest_framework.routers import SimpleRouter

from webapp.completions.views import CompletionViewSet

router = SimpleRouter(use_regex_path=False)
router.register("projects", CompletionViewSet, basename="completion")

urlpatterns = router.urls
