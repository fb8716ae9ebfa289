from studio.projects.models import User

PASSWORD = "a long test password"
NEW = dict.fromkeys(["new_password1", "new_password2"], "another long password")


def test_guesses_at_the_old_password_are_limited(client, db):
    client.force_login(User.objects.create_user("ada", password=PASSWORD))

    def change(old, address="192.0.2.1"):
        return client.post("/account/password/", NEW | {"old_password": old}, REMOTE_ADDR=address)

    for _ in range(5):
        assert "too many attempts" not in change("guess").text
    assert "too many attempts" in change(PASSWORD).text
    assert User.objects.get().check_password(PASSWORD)

    assert change(PASSWORD, "192.0.2.2").url == "/"
    assert User.objects.get().check_password(NEW["new_password1"])
