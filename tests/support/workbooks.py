"""Fills in a workbook of questions as a person would."""

import io

import openpyxl


def answered(data, answers):
    """Each answer goes to the rows whose place or question holds its key."""
    workbook, output = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    for place, _, question, answer, *_ in workbook["Questions"].iter_rows(min_row=2):
        answer.value = next((it for key, it in answers.items() if key in f"{place.value} {question.value}"), None)
    workbook.save(output)
    return output.getvalue()
