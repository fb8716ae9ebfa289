from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse


class User(AbstractUser):
    """A superuser is an operator: an admin of every tenant."""

    home_tenant = models.ForeignKey(
        "Tenant",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Its project admins may add this person to their projects.",
    )


class Tenant(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    admins = models.ManyToManyField(
        User,
        blank=True,
        related_name="administered_tenants",
        help_text="They create this tenant's projects and are admins of all of them.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Project(models.Model):
    tenant = models.ForeignKey(Tenant, models.PROTECT, related_name="projects")
    slug = models.SlugField()
    name = models.CharField(max_length=100)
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
    """A pipeline's key to one project, where it acts as a developer. Only its hash is kept."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(max_length=12, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"token “{self.name}”"
