from django import template

from audits.gate.listing import listed, listed_branch
from audits.gate.ruling import with_rulings

register = template.Library()
register.filter(listed)
register.filter(listed_branch)
register.filter(with_rulings)
