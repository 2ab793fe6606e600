"""Admins add accounts, lock them and set passwords in Django's admin site."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from webapp.accounts.models import User

admin.site.site_header = admin.site.site_title = "Floorsmith"
admin.site.index_title = "Administration"
admin.site.unregister(Group)


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    fieldsets = ((None, {"fields": ("email", "password", "is_active", "is_superuser")}),)
    add_fieldsets = ((None, {"fields": ("email", "password1", "password2", "is_superuser")}),)
    list_display = ("email", "is_active", "is_superuser", "last_login")
    list_filter = filter_horizontal = ()
    ordering = search_fields = ("email",)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The People page does that, and deletes the account's files too."""
        return False
