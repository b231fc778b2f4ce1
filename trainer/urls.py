"""The trainer's URLs."""

from django.urls import path

from .lessons import views as lessons
from .modes.views import dealing, hub, question, quiz, sprint
from .progress import views as progress

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", question.question, name="question"),
    path("train/", hub.hub, name="train"),
    path("train/next/", dealing.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", dealing.new_question, name="drill"),
    path("sprint/", sprint.start, name="sprint"),
    path("sprint/<int:number>/", sprint.result, name="sprint-result"),
    path("quiz/", quiz.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", quiz.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", quiz.sheet, {"key": True}, name="quiz-key"),
    path("learn/", lessons.contents, name="learn"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("progress/", progress.progress, name="progress"),
    path("progress/export.json", progress.export, name="export"),
    path("progress/code/", progress.get_code, name="transfer-code"),
    path("progress/join/", progress.use_code, name="transfer-join"),
    path("progress/delete/", progress.delete, name="delete-progress"),
]
