from django.urls import path
from rest_framework.routers import SimpleRouter

from webapp.accounts.views import own, people, session

router = SimpleRouter(use_regex_path=False)
router.register("tokens", own.TokenViewSet, basename="token")
router.register("people", people.PersonViewSet, basename="person")
router.register("invitations", people.InvitationViewSet, basename="invitation")

urlpatterns = [
    *router.urls,
    path("session/", session.SessionView.as_view()),
    path("setup/", session.SetupView.as_view()),
    path("join/", session.JoinView.as_view()),
    path("join/link/", session.JoinLinkView.as_view()),
    path("leave/", own.LeaveView.as_view()),
    path("preferences/", session.PreferencesView.as_view()),
    path("password/", own.PasswordView.as_view()),
    path("password/forgot/", session.ForgotView.as_view()),
    path("password/reset/", session.ResetView.as_view()),
    path("sign-up/", people.SignUpPolicyView.as_view()),
]
