# build-aux/catalogues.py updates and checks these.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
