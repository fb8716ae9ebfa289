FAINT = "p { color: #ccc; background: #fff }"
TEMPLATE = "<template><p>Hello</p><Tool /></template>"


def rules(result):
    return sorted(it.rule_id for it in result.violations)


def test_each_app_has_its_own_settings_over_the_roots(audit):
    results = audit(
        {"shop/src/A.vue": TEMPLATE, "blog/src/A.vue": TEMPLATE},
        beside={
            "a11y-studio.yaml": "components: {Tool: button}",
            "shop/a11y-studio.yaml": "stylesheets: dist/site.css",
            "shop/dist/site.css": FAINT,
            "blog/a11y-studio.yml": "components: {Tool: span}",
        },
        quick=True,
    )
    assert rules(results["shop/src/A.vue"]) == ["button-name", "color-contrast"]
    assert rules(results["blog/src/A.vue"]) == []


def test_a_mistake_in_an_apps_settings_fails_only_its_files(audit):
    files = {"shop/A.vue": TEMPLATE, "blog/A.vue": TEMPLATE}
    results = audit(files, beside={"shop/a11y-studio.yaml": "components: 3"}, quick=True)
    assert results["shop/A.vue"].error.startswith("shop/a11y-studio.yaml cannot be used")
    assert results["blog/A.vue"].status == "audited"


def test_a_policy_below_the_root_is_named_as_unused(audit):
    beside = {"shop/a11y-studio.yaml": "validationRules: {gateOn: all}"}
    result = audit({"shop/A.vue": TEMPLATE}, beside, quick=True)["shop/A.vue"]
    assert any(it.check == "policy" and "shop/a11y-studio.yaml" in it.reason for it in result.not_checked)


def test_adding_an_apps_settings_is_seen_through_the_cache(audit, tmp_path):
    options = {"quick": True, "cache_folder": str(tmp_path / ".cache")}
    assert rules(audit({"shop/A.vue": TEMPLATE}, **options)["shop/A.vue"]) == []
    after = audit({"shop/A.vue": TEMPLATE}, {"shop/a11y-studio.yaml": "components: {Tool: button}"}, **options)
    assert rules(after["shop/A.vue"]) == ["button-name"]
