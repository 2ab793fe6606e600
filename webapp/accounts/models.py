from typing import Any, ClassVar, get_args

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.db.models.functions import Lower

from ml.plan.units import Units


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(email__iexact=username)

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(email=self.normalize_email(email), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None) -> User:
        return self.create_user(email, password, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True)
    is_active = models.BooleanField("active", default=True, help_text="Clear this to lock the account.")
    is_leaving = models.BooleanField(default=False, help_text="Its deletion has begun.")
    is_self_declared = models.BooleanField(default=False, help_text="Signed up with an email that nobody checked.")
    units = models.CharField(max_length=10, choices=[(name, name) for name in get_args(Units)], default="metric")
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        constraints = (
            models.UniqueConstraint(
                Lower("email"), name="one_account_per_email", violation_error_message="That email has an account."
            ),
        )

    @property
    def is_staff(self) -> bool:
        """What the REST framework's `IsAdminUser` asks."""
        return self.is_superuser


class ApiToken(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters, to know it by.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, help_text="To the nearest minute.")


class Invitation(models.Model):
    email = models.EmailField()
    is_admin = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True)
    inviter = models.ForeignKey(User, on_delete=models.CASCADE, related_name="invitations")
    expires_at = models.DateTimeField()


class Installation(models.Model):
    """What admins choose for everyone. There is at most one row."""

    is_sign_up_open = models.BooleanField(default=False, help_text="Whether anyone may create an account.")
