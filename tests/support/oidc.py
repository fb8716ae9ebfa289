"""An OpenID Connect provider on loopback. It signs in whoever `claims` names, and insists on PKCE and the secret."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "studio", "only-for-tests"


def new_key():
    return ECKey.generate_key("P-256", {"kid": "only"})


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = new_key()
        self.grants = {}
        self.reset()

    def reset(self):
        self.claims, self.userinfo, self.signs_with = {}, {}, self.key
        self.userinfo_status = 200

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            provider.grants[code] = asked
            self._answer(
                302, {}, Location=f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            )
            return
        pages = {
            "/.well-known/openid-configuration": {
                "issuer": provider.issuer,
                "authorization_endpoint": f"{provider.issuer}/authorize",
                "token_endpoint": f"{provider.issuer}/token",
                "userinfo_endpoint": f"{provider.issuer}/userinfo",
                "jwks_uri": f"{provider.issuer}/keys",
                "id_token_signing_alg_values_supported": ["ES256"],
            },
            "/keys": {"keys": [provider.key.as_dict(private=False)]},
            "/userinfo": {"sub": provider.claims.get("sub")} | provider.userinfo,
        }
        status = provider.userinfo_status if address.path == "/userinfo" else 200
        self._answer(status if address.path in pages else 404, pages.get(address.path, {}))

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = provider.grants.pop(form.get("code"), None)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        if (
            asked is None
            or asked["code_challenge"] != challenge.decode().rstrip("=")
            or asked["redirect_uri"] != form["redirect_uri"]
            or self.headers["Authorization"]
            != "Basic " + base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        ):
            self._answer(400, {"error": "invalid_grant"})
            return
        now = int(time.time())
        claims = {"iss": provider.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 300, "nonce": asked["nonce"]}
        token = jwt.encode({"alg": "ES256", "kid": "only"}, claims | provider.claims, provider.signs_with)
        self._answer(200, {"access_token": secrets.token_hex(), "token_type": "Bearer", "id_token": token})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
