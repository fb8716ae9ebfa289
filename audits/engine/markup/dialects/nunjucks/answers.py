from audits.engine.markup.dialects.jinja.answers import JinjaExpressions

EXPRESSIONS = JinjaExpressions()
