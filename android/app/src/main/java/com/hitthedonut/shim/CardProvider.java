package com.hitthedonut.shim;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.OpenableColumns;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;

/** Lets the app that the player chose read the shared picture. It serves no other file. */
public final class CardProvider extends ContentProvider {
    static final String TYPE = "image/png";
    private static final String NAME = "hit-the-donut.png";

    /** The address is new each time, or a chat would show the card that it had before. */
    static Uri offer(Context context, String base64) throws IOException {
        Files.write(file(context).toPath(), Base64.getDecoder().decode(base64));
        return Uri.parse("content://" + context.getPackageName() + ".card/" + System.currentTimeMillis() + "/" + NAME);
    }

    private static File file(Context context) {
        return new File(context.getCacheDir(), NAME);
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public String getType(Uri uri) {
        return TYPE;
    }

    @Override
    public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
        return ParcelFileDescriptor.open(file(getContext()), ParcelFileDescriptor.MODE_READ_ONLY);
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String selection, String[] arguments, String order) {
        MatrixCursor about = new MatrixCursor(new String[] {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE});
        about.addRow(new Object[] {NAME, file(getContext()).length()});
        return about;
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        return null;
    }

    @Override
    public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        return 0;
    }

    @Override
    public int delete(Uri uri, String selection, String[] arguments) {
        return 0;
    }
}
