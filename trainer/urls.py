"""The trainer's URLs."""

from django.urls import path

from trainer import progress_page
from trainer.live import answer_and_reveal, host_and_guest_screens, join_codes, join_or_remove_guest, open_a_room
from trainer.play import (
    hide_hand_name_and_folds,
    lobby_and_sit_down,
    review_and_try_another_line,
    submit_a_choice,
    table_page,
)
from trainer.practice import (
    daily_hand,
    lesson_pages,
    printed_quiz,
    quiz_by_link,
    retry_misses,
    show_and_answer_question,
    sprint,
    summary_and_gains,
    teach_this_game,
    train_page,
)
from trainer.replay import coach_json, pages_and_downloads
from trainer.takeaway import delete_everything, export_download, transfer_codes
from trainer.takeaway.booklet.download_the_book import booklet
from trainer.takeaway.importing.import_page import import_page

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", show_and_answer_question.question, name="question"),
    path("train/", train_page.train, name="train"),
    path("train/next/", show_and_answer_question.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", show_and_answer_question.new_question, name="drill"),
    path("daily/", daily_hand.daily, name="daily"),
    path("sprint/", sprint.start, name="sprint"),
    path("sprint/<int:number>/", sprint.result, name="sprint-result"),
    path("quiz/", quiz_by_link.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz_by_link.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", printed_quiz.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", printed_quiz.sheet, {"key": True}, name="quiz-key"),
    path("variants/<slug:slug>/teach/", teach_this_game.teach, name="teach"),
    path("variants/<slug:slug>/teach/<int:number>/", teach_this_game.teach, name="teach"),
    path("live/", open_a_room.start, name="live"),
    path("join/", join_codes.enter_code, name="live-code"),
    path("live/<slug:token>/", host_and_guest_screens.show, name="live-room"),
    path("live/<slug:token>/poll/", host_and_guest_screens.poll, name="live-poll"),
    path("live/<slug:token>/join/", join_or_remove_guest.join, name="live-join"),
    path("live/<slug:token>/answer/<int:step>/", answer_and_reveal.answer, name="live-answer"),
    path("live/<slug:token>/advance/<int:step>/", answer_and_reveal.advance, name="live-advance"),
    path("live/<slug:token>/again/<int:step>/", open_a_room.again, name="live-again"),
    path("live/<slug:token>/remove/<int:guest>/", join_or_remove_guest.remove, name="live-remove"),
    path("learn/", lesson_pages.contents, name="learn"),
    path("learn/<slug:slug>/", lesson_pages.lesson, name="lesson"),
    path("coach.json", coach_json.coach_json, name="coach-json"),
    path("play/", lobby_and_sit_down.lobby, name="play-lobby"),
    path("play/<slug:slug>/", lobby_and_sit_down.sit_down, name="play"),
    path("play/<slug:slug>/<address>/", table_page.show, name="play-hand"),
    path("play/<slug:slug>/<address>/<int:taps>/", submit_a_choice.choose, name="play-choose"),
    path("play/<slug:slug>/<address>/next/", table_page.deal_next, name="play-next"),
    path("play/<slug:slug>/<address>/naming/", hide_hand_name_and_folds.switch_aid, name="play-naming"),
    path("play/<slug:slug>/<address>/review/", review_and_try_another_line.show, name="play-review"),
    path("play/<slug:slug>/<address>/review/<int:number>/", review_and_try_another_line.try_again, name="play-again"),
    path("replay/", pages_and_downloads.start, name="replay"),
    path("replay/kept/<slug:token>/", pages_and_downloads.kept_hand, name="replay-kept"),
    path("replay/kept/<slug:token>/hand.phh", pages_and_downloads.download_kept, name="replay-phh"),
    path("replay/<slug:token>/", pages_and_downloads.upload_page, name="replay-upload"),
    path("replay/<slug:token>/delete/", pages_and_downloads.delete, name="replay-delete"),
    path("replay/<slug:token>/<int:number>/", pages_and_downloads.held_hand, name="replay-held"),
    path("replay/<slug:token>/<int:number>/keep/", pages_and_downloads.keep, name="replay-keep"),
    path("play/<slug:slug>/<address>/hand.phh", pages_and_downloads.download_played, name="play-phh"),
    path("progress/", progress_page.progress, name="progress"),
    path("progress/scores/", progress_page.scores, name="scores"),
    path("progress/misses/", progress_page.latest_misses, name="latest-misses"),
    path("progress/misses/<int:number>/", retry_misses.show_miss, name="miss"),
    path("progress/sets/<slug:set_id>/", summary_and_gains.of_set, name="set"),
    path("progress/reviews/<slug:set_id>/", summary_and_gains.of_review, name="review"),
    path("table/book.html", booklet, name="booklet"),
    path("table/import/", import_page, name="import"),
    path("progress/export.json", export_download.export, name="export"),
    path("progress/code/", transfer_codes.get_code, name="transfer-code"),
    path("progress/join/", transfer_codes.use_code, name="transfer-join"),
    path("progress/delete/", delete_everything.delete, name="delete-progress"),
]
