from streamlit.web import cli


def run_streamlit(arguments: list[str]) -> None:
    cli.main(arguments, prog_name="streamlit", standalone_mode=False)
