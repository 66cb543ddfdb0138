"""The Bot API's ChatMember objects."""

from telegram_standin.protocol.errors import Json

ADMINS = {"creator", "administrator"}
# Someone who leaves while muted is reported as "restricted" still, with `is_member` false.
LEFT_MUTED = "left_muted"
# Restricted, but free to post text.
LIMITED = "limited"
ABSENT = {"left", "kicked", LEFT_MUTED}

_SHARED_RIGHTS = ["can_change_info", "can_invite_users", "can_pin_messages", "can_manage_topics"]
_ADMIN_RIGHTS = [
    "can_manage_chat", "can_delete_messages", "can_manage_video_chats", "can_restrict_members",
    "can_promote_members", "can_post_stories", "can_edit_stories", "can_delete_stories",
]  # fmt: skip
_MEMBER_RIGHTS = [
    "can_send_messages", "can_send_audios", "can_send_documents", "can_send_photos",
    "can_send_videos", "can_send_video_notes", "can_send_voice_notes", "can_send_polls",
    "can_send_other_messages", "can_add_web_page_previews", "can_edit_tag", "can_react_to_messages",
]  # fmt: skip
_DETAILS: dict[str, Json] = {
    "administrator": {
        "can_be_edited": False,
        **dict.fromkeys(_SHARED_RIGHTS + _ADMIN_RIGHTS, True),
    },
    "restricted": {
        "is_member": True,
        "until_date": 0,
        **dict.fromkeys(_SHARED_RIGHTS + _MEMBER_RIGHTS, False),
    },
    "kicked": {"until_date": 0},
}


def member_json(user: Json, status: str, *, anonymous: bool = False) -> Json:
    if status == LEFT_MUTED:
        return {**member_json(user, "restricted"), "is_member": False}
    if status == LIMITED:
        return {**member_json(user, "restricted"), "can_send_messages": True}
    hidden = {"is_anonymous": anonymous} if status in ADMINS else {}
    return {"user": user, "status": status, **hidden, **_DETAILS.get(status, {})}


def permissions_json(*, may_post: bool) -> Json:
    """A group's ChatPermissions: what its ordinary members may do."""
    return dict.fromkeys(_SHARED_RIGHTS + _MEMBER_RIGHTS, may_post)
