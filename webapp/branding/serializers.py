import hashlib
from typing import Any

from rest_framework import serializers

from webapp.branding.models import Branding


class BrandingSerializer(serializers.ModelSerializer[Branding]):
    logo = serializers.SerializerMethodField(help_text="Its address, which changes when it does.")

    class Meta:
        model = Branding
        fields = ("logo", "colour", "contact", "disclaimer", "theme", "paper", "shows_both_units")

    def get_logo(self, branding: Branding) -> str | None:
        return f"/api/branding/logo/?v={hashlib.sha256(branding.logo).hexdigest()[:12]}" if branding.logo else None


class LogoSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
