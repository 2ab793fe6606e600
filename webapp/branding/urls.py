from django.urls import path

from webapp.branding.views import BrandingView, LogoView

urlpatterns = [path("branding/", BrandingView.as_view()), path("branding/logo/", LogoView.as_view())]
