from django.contrib.auth.views import LogoutView
from django.urls import include, path

from studio.accounts.views import accounts, project_settings
from studio.accounts.views.new_project import new_project

settings_patterns = [
    path("", project_settings.show, name="project-settings"),
    path("members/", project_settings.add_member, name="add-member"),
    path("members/<int:membership_id>/role/", project_settings.change_role, name="change-role"),
    path("members/<int:membership_id>/remove/", project_settings.remove_member, name="remove-member"),
    path("members/<int:membership_id>/password/", project_settings.reset_password, name="reset-password"),
    path("tokens/", project_settings.create_token, name="create-token"),
    path("tokens/<int:token_id>/revoke/", project_settings.revoke_token, name="revoke-token"),
]

urlpatterns = [
    path("setup/<str:key>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitations/<uidb64>/<token>/", accounts.AcceptInvitation.as_view(), name="invitation"),
    path("account/password/", accounts.ChangePassword.as_view(), name="change-password"),
    path("account/email/", accounts.change_email, name="change-email"),
    path("account/forgot/", accounts.ForgotPassword.as_view(), name="forgot-password"),
    path("projects/new/", new_project, name="new-project"),
    path("projects/<slug:tenant>/<slug:slug>/settings/", include(settings_patterns)),
]
