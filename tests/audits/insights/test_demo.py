from audits.insights.demo import stages


def test_the_real_engine_finds_what_the_demo_planted(project, work, insights):
    sent = stages(project)
    work(next(sent))
    assert {(it["ruleId"], it["classification"]): it["summary"] for it in insights()["patterns"]} == {
        ("color-contrast", "template"): "4 of 5 Django files",
        ("image-alt", "template"): "1 file, shown in 4 others",
        ("DOCX-E001", "template"): "4 of 4 Word files",
        ("label", "systemic"): "3 of 5 Django files",
        ("DOCX-E004", "systemic"): "4 of 4 Word files",
        ("XLSX-E003", "systemic"): "3 of 3 Excel files",
        ("XLSX-E006", "systemic"): "3 of 3 Excel files",
        ("DOCX-E002", "isolated"): "2 of 4 Word files",
        ("image-alt", "isolated"): "1 of 5 Django files",
    }
    assert insights()["insights"]["fixFirst"]["changes"][0]["action"] == "Change `--muted`"

    second = work(next(sent))
    assert {it["ruleId"] for it in insights()["alerts"]} == {"color-contrast", "image-alt", "DOCX-E001"}
    again = stages(project)
    assert [next(again), next(again)][1] == second
