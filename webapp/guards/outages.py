from webapp.guards.replies import App, Message, Receive, Send, refuse
from webapp.outages import reported_outage


def answer_outages(app: App) -> App:
    """Django's error handling begins once it has the body. Taking a large one needs the disk and the database."""

    async def answering(scope: Message, receive: Receive, send: Send) -> None:
        has_answered = False

        async def noting(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            await app(scope, receive, noting)
        except Exception as error:
            if has_answered or not (outage := reported_outage(error)):
                raise
            await refuse(send, outage.status, outage.sentence)

    return answering
