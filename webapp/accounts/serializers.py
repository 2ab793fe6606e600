from typing import Any, get_args

from rest_framework import serializers

from ml.plan.units import Units
from webapp.accounts.models import User


class UserSerializer(serializers.ModelSerializer[User]):
    is_admin = serializers.BooleanField(source="is_superuser")

    class Meta:
        model = User
        fields = read_only_fields = ("email", "is_admin", "units")


class PreferencesSerializer(serializers.Serializer[Any]):
    units = serializers.ChoiceField(get_args(Units))


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    needs_setup = serializers.BooleanField(help_text="True until the first admin exists.")


class SignInSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class SetupSerializer(SignInSerializer):
    token = serializers.CharField(help_text="What follows the # in the link that `serve` prints.")
