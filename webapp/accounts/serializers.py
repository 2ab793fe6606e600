from typing import Any, get_args

from rest_framework import serializers

from ml.plan.units import Units
from webapp.accounts.models import ApiToken, Invitation, User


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
    is_sign_up_open = serializers.BooleanField()
    sends_email = serializers.BooleanField(help_text="Whether the server has a mail server to send links through.")
    bin_days = serializers.IntegerField(help_text="How long the bin keeps a project; 0 for ever.")


class SignInSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class SetupSerializer(SignInSerializer):
    token = serializers.CharField(help_text="What follows the # in the link that `serve` prints.")


class JoinSerializer(SignInSerializer):
    token = serializers.CharField(
        default="", allow_blank=True, help_text="From the link. Open sign-up needs one only with a mail server."
    )


class ResetSerializer(SignInSerializer):
    token = serializers.CharField(help_text="From a reset link.")


class AddressSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254)


class CurrentPasswordSerializer(serializers.Serializer[Any]):
    current = serializers.CharField(max_length=1000, trim_whitespace=False, help_text="Your password.")


class ChangePasswordSerializer(CurrentPasswordSerializer):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class ApiTokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ("id", "name", "ending", "created_at", "used_at")
        read_only_fields = ("ending", "used_at")


class ApiKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Send it as `Authorization: Bearer KEY`. It is not shown again.")


class PersonSerializer(serializers.ModelSerializer[User]):
    is_admin = serializers.BooleanField(source="is_superuser")
    is_active = serializers.BooleanField(help_text="False for a locked account.")

    class Meta:
        model = User
        fields = ("id", "email", "is_admin", "is_active", "is_self_declared", "last_login")
        read_only_fields = ("email", "is_self_declared", "last_login")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    is_admin = serializers.BooleanField(default=False)

    class Meta:
        model = Invitation
        fields = ("id", "email", "is_admin", "expires_at")
        read_only_fields = ("expires_at",)


class LinkSerializer(serializers.Serializer[Any]):
    path = serializers.CharField(help_text="On this site. It is not shown again.")
    is_mailed = serializers.BooleanField()


class SignUpPolicySerializer(serializers.Serializer[Any]):
    is_sign_up_open = serializers.BooleanField()
