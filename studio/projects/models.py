import uuid

from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from studio.projects.scopes import original_scopes


class User(AbstractUser):
    """A superuser is an operator: an admin of every tenant."""

    home_tenant = models.ForeignKey(
        "Tenant",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="home organisation",
        help_text="Its project admins may add this person to their projects.",
    )
    reference = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)  # what the audit trail calls them
    link_number = models.PositiveIntegerField(default=0, editable=False)  # raising it ends their password links


class SignInFailure(models.Model):
    username = models.CharField(max_length=64, db_index=True)  # hashed: people type passwords there by mistake
    address = models.CharField(max_length=45, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"From {self.address}"


class Tenant(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    admins = models.ManyToManyField(
        User,
        blank=True,
        related_name="administered_tenants",
        help_text="They create this organisation's projects and are admins of all of them.",
    )
    policy = models.TextField(blank=True, editable=False)
    is_regulated = models.BooleanField("regulated", default=False, help_text="Nobody approves their own override.")
    compliance_contacts = models.TextField(
        blank=True,
        help_text="E-mail addresses, one on each line. A regulated organisation copies each override to them.",
    )
    retention_days = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(36_500)],
        help_text="Older runs are deleted. Leave it empty to keep them all.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "organisation"

    def __str__(self) -> str:
        return self.name


class Project(models.Model):
    tenant = models.ForeignKey(Tenant, models.PROTECT, related_name="projects", verbose_name="organisation")
    slug = models.SlugField()
    name = models.CharField(max_length=100)
    policy = models.TextField(blank=True, editable=False)
    target_branch = models.CharField(
        max_length=255, default="main", help_text="Changes are compared with it, and its settings files count."
    )
    a11y_required = models.BooleanField(
        "releases need a passing audit",
        default=True,
        help_text="Without this, a release is recorded but never blocked.",
    )
    production_environments = models.CharField(
        max_length=200,
        default="production, prod",
        help_text="Separated by commas. Their gate cannot be bypassed, and their blocked releases escalate.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint(fields=["tenant", "slug"], name="project_slug_unique_in_tenant")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"{self.tenant.slug}/{self.slug}"

    @property
    def settings_url(self) -> str:
        return reverse("project-settings", args=[self.tenant.slug, self.slug])

    def is_production(self, environment: str) -> bool:
        names = {name.strip().casefold() for name in self.production_environments.split(",")}
        return environment.strip().casefold() in names - {""}


class Role(models.TextChoices):
    """Each role may do all that those before it may."""

    VIEWER = "viewer", "Viewer"
    DEVELOPER = "developer", "Developer"
    PRODUCT_OWNER = "product_owner", "Product owner"
    ADMIN = "admin", "Admin"


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class Token(models.Model):
    """A key to one project. A pipeline's acts as a developer, and a person's as them. Only its hash is kept."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="tokens")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="tokens")
    scopes = models.JSONField(default=original_scopes)
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(max_length=12, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"token “{self.name}”"

    @property
    def actor(self) -> "User | Token":
        """Whom the studio holds to account for what the token does."""
        return self.user or self


class KeptAnswer(models.Model):
    """What a write with an Idempotency-Key answered, for when it is sent again."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="kept_answers")
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    sealed = models.TextField()  # an answer may hold a new secret
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_answer_per_key")]

    def __str__(self) -> str:
        return self.key
