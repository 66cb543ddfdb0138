import re

PASSWORD = "a long enough password"


def first_admin_path(site):
    return site.wait_for(lambda: re.search(r"/enter/\S+", site.output))[0]


def create_admin(page, link):
    page.goto(link)
    page.fill("[name=username]", "ann")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Create admin").click()
