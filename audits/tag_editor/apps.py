from django.apps import AppConfig


class TagEditorConfig(AppConfig):
    name = "audits.tag_editor"

    def ready(self) -> None:
        from audits.signals import confirmed_files_requested
        from audits.tag_editor.worklist import on_confirmed_files_requested

        confirmed_files_requested.connect(on_confirmed_files_requested, dispatch_uid="tag-editor")
