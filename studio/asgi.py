import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from studio.web.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")

application = ProtocolTypeRouter(
    {
        "http": BodyLimit(get_asgi_application()),
        # By name, because its models can be imported only once the line above has set Django up.
        "websocket": import_string("studio.timeline.sockets.application"),
    }
)
