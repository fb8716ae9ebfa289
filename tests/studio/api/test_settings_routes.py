from tests.support.api import personal, send


def test_only_the_named_options_change_and_the_trail_says_who_did_it(people, project):
    admin = personal(people["admin"], project)

    changed = send(admin, "project", {"targetBranch": "next"}, "patch").json()

    assert (changed["targetBranch"], changed["a11yRequired"]) == ("next", True)
    [entry] = admin.get("/api/v1/trail?q=next").json()
    assert (entry["actor"], entry["action"]) == ("admin", "OptionsChanged")
    assert "targetBranch: " in send(admin, "project", {"targetBranch": ""}, "patch").json()["detail"]


def test_a_tenants_admin_changes_its_options_and_checks_its_trail(people, other_project):
    admin = personal(people["outsider"], other_project)
    send(admin, "tenant", {"retentionDays": 30, "complianceContacts": ["law@south.example"]}, "patch")

    changed = send(admin, "tenant", {"regulated": True}, "patch").json()

    assert list(changed.values()) == ["south", True, ["law@south.example"], 30]
    assert send(admin, "tenant", {"retentionDays": 0}, "patch").status_code == 400
    assert admin.get("/api/v1/trail/check").json() == {"whole": True, "entries": 3, "problem": None}


def test_an_admin_invites_and_removes_members_but_not_the_last_admin(people, project):
    admin = personal(people["admin"], project)

    assert "/invitations/" in send(admin, "members/ada", {"role": "viewer"}, "put").json()["invitation"]
    assert admin.delete("/api/v1/members/viewer").status_code == 204
    assert "needs an admin" in admin.delete("/api/v1/members/admin").json()["detail"]
    assert [it["username"] for it in admin.get("/api/v1/members").json()] == [
        "ada",
        "admin",
        "developer",
        "product_owner",
    ]
