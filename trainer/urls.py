"""The trainer's URLs."""

from django.urls import include, path

from trainer.practice.views import (
    answer_or_show_a_miss,
    daily_hand_page,
    go_to_next_question,
    lesson_pages,
    quiz_pages,
    set_summary_page,
    show_and_answer_question,
    sprint_pages,
    teach_this_game,
    train_page,
)
from trainer.takeaway import delete_everything, export_download, progress_page, transfer_views
from trainer.takeaway.booklet.download_the_book import booklet
from trainer.takeaway.importing.import_page import import_page

from .play.views import lobby, review_page, table_actions
from .replay import coach_json

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", show_and_answer_question.question, name="question"),
    path("train/", train_page.train, name="train"),
    path("train/next/", go_to_next_question.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", go_to_next_question.new_question, name="drill"),
    path("daily/", daily_hand_page.daily, name="daily"),
    path("sprint/", sprint_pages.start, name="sprint"),
    path("sprint/<int:number>/", sprint_pages.result, name="sprint-result"),
    path("quiz/", quiz_pages.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz_pages.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", quiz_pages.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", quiz_pages.sheet, {"key": True}, name="quiz-key"),
    path("variants/<slug:slug>/teach/", teach_this_game.teach, name="teach"),
    path("variants/<slug:slug>/teach/<int:number>/", teach_this_game.teach, name="teach"),
    path("", include("trainer.live.urls")),
    path("learn/", lesson_pages.contents, name="learn"),
    path("learn/<slug:slug>/", lesson_pages.lesson, name="lesson"),
    path("coach.json", coach_json.coach_json, name="coach-json"),
    path("play/", lobby.lobby, name="play-lobby"),
    path("play/<slug:slug>/", lobby.sit_down, name="play"),
    path("play/<slug:slug>/<address>/", table_actions.show, name="play-hand"),
    path("play/<slug:slug>/<address>/<int:taps>/", table_actions.choose, name="play-choose"),
    path("play/<slug:slug>/<address>/next/", table_actions.deal_next, name="play-next"),
    path("play/<slug:slug>/<address>/naming/", table_actions.switch_aid, name="play-naming"),
    path("play/<slug:slug>/<address>/review/", review_page.show, name="play-review"),
    path("play/<slug:slug>/<address>/review/<int:number>/", review_page.try_again, name="play-again"),
    path("progress/", progress_page.progress, name="progress"),
    path("progress/scores/", progress_page.scores, name="scores"),
    path("progress/misses/", progress_page.latest_misses, name="latest-misses"),
    path("progress/misses/<int:number>/", answer_or_show_a_miss.miss, name="miss"),
    path("progress/sets/<slug:set_id>/", set_summary_page.of_set, name="set"),
    path("progress/reviews/<slug:set_id>/", set_summary_page.of_review, name="review"),
    path("table/book.html", booklet, name="booklet"),
    path("table/import/", import_page, name="import"),
    path("progress/export.json", export_download.export, name="export"),
    path("progress/code/", transfer_views.get_code, name="transfer-code"),
    path("progress/join/", transfer_views.use_code, name="transfer-join"),
    path("progress/delete/", delete_everything.delete, name="delete-progress"),
]
